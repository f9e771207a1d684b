/** Holds one person's whole index on PostgreSQL, in place of the built-in one. */
package dev.kcp.plugins.storepostgres.index;
