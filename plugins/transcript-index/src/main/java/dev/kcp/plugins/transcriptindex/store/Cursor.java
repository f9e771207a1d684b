package dev.kcp.plugins.transcriptindex.store;

/**
 * How far a file has been read.
 *
 * @param file a hash of its path, which would name a project and a session that may be forgotten
 * @param size as it was when its end was reached; negative before that
 * @param modified in microseconds, likewise
 * @param offset the start of the first line that was not read whole
 * @param fingerprint of its first bytes and those before the offset, which tells if it was rewritten
 * @param revision of the reader
 */
public record Cursor(long file, long size, long modified, long offset, long fingerprint, int revision) {}
