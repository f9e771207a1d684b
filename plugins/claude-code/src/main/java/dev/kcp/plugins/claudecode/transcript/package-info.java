/**
 * The client's transcripts. {@link dev.kcp.plugins.claudecode.transcript.TranscriptParser} alone knows their format. Its
 * records become entries for the index, hooks for a replay, and the size of a session or of a live context.
 */
package dev.kcp.plugins.claudecode.transcript;
