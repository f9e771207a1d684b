/**
 * The project that a folder belongs to, across clones and worktrees.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api.project;
