/** Reads the payloads of the client's hooks, and writes the replies. */
package dev.kcp.plugins.gemini.hook;
