/** The full text of cut output and of captures, and its retention. */
package dev.kcp.runtime.store.original;
