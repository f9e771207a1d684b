/** Removes secrets, custom patterns and forgotten text from all that is written. */
package dev.kcp.runtime.store.mask;
