/**
 * Logs shell commands to {@code events.jsonl}, and makes that file searchable.
 *
 * <p>The hook only queues. {@code EventWriter} appends the lines, and {@code EventImporter} indexes what the file has gained,
 * whichever program wrote it.
 */
package dev.kcp.plugins.eventlog;
