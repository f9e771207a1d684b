/**
 * The entry point of a plugin, {@link dev.kcp.api.Plugin}, and what the runtime gives it.
 *
 * <p>Each type of this API has a status. A <em>stable</em> type only grows within a major version. An <em>experimental</em>
 * one may change in a minor version, and so may the methods of stable types that take or return it.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api;
