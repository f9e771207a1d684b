/**
 * Work that a plugin does in the background.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api.job;
