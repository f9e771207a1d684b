/** The built-in inverted index: postings in SQLite's FTS5, query expansion, and BM25 ranking. */
package dev.kcp.runtime.search.keyword;
