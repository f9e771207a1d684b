/** The plugin for Codex CLI. */
package dev.kcp.plugins.codex;
