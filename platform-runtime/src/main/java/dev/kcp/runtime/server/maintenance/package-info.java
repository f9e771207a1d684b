/** The runtime's background jobs: indexing, retention, snapshots, repairs and forgetting. */
package dev.kcp.runtime.server.maintenance;
