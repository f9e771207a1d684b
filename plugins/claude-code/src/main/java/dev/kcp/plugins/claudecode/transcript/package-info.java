/** Reads the client's transcripts. */
package dev.kcp.plugins.claudecode.transcript;
