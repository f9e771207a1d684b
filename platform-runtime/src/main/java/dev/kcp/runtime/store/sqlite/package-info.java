/** One SQLite file: its connections, migrations, snapshots, and recovery from damage. */
package dev.kcp.runtime.store.sqlite;
