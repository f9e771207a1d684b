/** Masks, bounds and deduplicates entries, and writes them as documents and rows. */
package dev.kcp.plugins.transcriptindex.store;
