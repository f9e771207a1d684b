/** Reads what a query is after, beyond its words: its kind, and the time that it names. */
package dev.kcp.runtime.search.query;
