/**
 * A plugin's part in {@code kcp install}, {@code kcp uninstall} and {@code kcp doctor}.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
package dev.kcp.api.install;
