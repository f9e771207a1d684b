/** Writes and searches the tables of documents, which are the same for a team and for one person's index. */
package dev.kcp.plugins.storepostgres.corpus;
