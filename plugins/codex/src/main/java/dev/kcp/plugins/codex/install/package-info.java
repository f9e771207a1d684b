/** Registers kcp with the client, and checks that. */
package dev.kcp.plugins.codex.install;
