/** Wires up the plugin, which shares text with a team and can hold the whole index, both on PostgreSQL. */
package dev.kcp.plugins.storepostgres;
