/**
 * The events of a session, and the {@link dev.kcp.api.hook.Stage stages} that add context or replace output.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api.hook;
