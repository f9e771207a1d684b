/**
 * The three databases and what guards them. {@link dev.kcp.runtime.store.Stores} opens them,
 * {@link dev.kcp.runtime.store.StoragePolicy} decides what may be stored, and {@link dev.kcp.runtime.store.Purge}
 * removes what was forgotten.
 */
package dev.kcp.runtime.store;
