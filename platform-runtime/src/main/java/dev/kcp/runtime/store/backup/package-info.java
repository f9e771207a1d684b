/** Writes and restores backups, and schedules snapshots. */
package dev.kcp.runtime.store.backup;
