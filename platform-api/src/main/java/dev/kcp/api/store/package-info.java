/**
 * Private tables, originals and captures, all written with secrets masked. Start at {@link dev.kcp.api.store.Storage}.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api.store;
