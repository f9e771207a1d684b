/** The documents that plugins put, and the change feed from which an index is built. */
package dev.kcp.runtime.store.document;
