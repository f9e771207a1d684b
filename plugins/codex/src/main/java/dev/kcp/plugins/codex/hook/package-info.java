/** Reads the client's hooks, and answers them. */
package dev.kcp.plugins.codex.hook;
