/** Finds the paths that a tool call names or quotes, without running anything. */
package dev.kcp.runtime.store.path;
