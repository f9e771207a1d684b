/** Connects to PostgreSQL with TLS and timeouts, and lists the servers that hold this home's text. */
package dev.kcp.plugins.storepostgres.server;
