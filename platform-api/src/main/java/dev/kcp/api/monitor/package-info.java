/**
 * What kcp has saved and cut, and the state of its plugins, stages and jobs.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api.monitor;
