/** Feeds documents to the index, fuses keyword and vector rankings, and makes hits with snippets. */
package dev.kcp.runtime.search;
