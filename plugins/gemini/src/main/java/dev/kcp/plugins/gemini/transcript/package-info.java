/** Reads the chats that the client records. */
package dev.kcp.plugins.gemini.transcript;
