/** Reads the archive by exchanges: a prompt, the work that follows, and the answer that ends it. */
package dev.kcp.plugins.transcriptindex.exchange;
