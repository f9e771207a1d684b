/** Divides plain text, Markdown and source code into passages. */
package dev.kcp.runtime.search.chunk;
