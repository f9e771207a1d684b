/** The transcript formats of Codex CLI and Gemini CLI. Other plugins offer the readers of other agents. */
package dev.kcp.plugins.transcriptindex.reader;
