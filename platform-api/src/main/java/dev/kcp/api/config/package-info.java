/**
 * Typed keys of {@code config.yaml}: declare a {@link dev.kcp.api.config.Setting}, and read it from the {@link
 * dev.kcp.api.config.Config}.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api.config;
