/** Tokenizes, folds and stems text, in the same way for documents and queries. */
package dev.kcp.runtime.search.analysis;
