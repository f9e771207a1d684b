/**
 * Reading an agent's history into the archive, and reading sessions back from it.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api.transcript;
