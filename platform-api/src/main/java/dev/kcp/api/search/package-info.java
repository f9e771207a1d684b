/**
 * Documents and queries, and the services that divide, embed, store and retrieve them. Start at {@link
 * dev.kcp.api.search.Index} and {@link dev.kcp.api.search.Search}.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api.search;
