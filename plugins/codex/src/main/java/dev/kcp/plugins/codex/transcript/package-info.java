/** Reads the client's sessions, which it calls rollouts. */
package dev.kcp.plugins.codex.transcript;
