/**
 * Clipping, plurals and colour codes, as all of kcp's messages treat them.
 *
 * @apiNote Stable.
 * @since 1.1
 */
package dev.kcp.api.text;
