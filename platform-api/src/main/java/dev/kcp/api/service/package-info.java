/**
 * How plugins cooperate without knowing each other: a {@link dev.kcp.api.service.Service}, and types to offer as one.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api.service;
