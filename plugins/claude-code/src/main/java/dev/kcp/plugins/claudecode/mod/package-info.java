/** Answers the mod: the module that runs inside the client, and relays results, rewinds, {@code /kcp} and verdicts. */
package dev.kcp.plugins.claudecode.mod;
