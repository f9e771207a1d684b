/** Turns the client's hook payloads into kcp's events, and kcp's answers into its replies. */
package dev.kcp.plugins.claudecode.hook;
