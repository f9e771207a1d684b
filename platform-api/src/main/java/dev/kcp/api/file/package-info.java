/**
 * The files that a plugin keeps in kcp's home: declaring them, and writing them for their owner alone.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
package dev.kcp.api.file;
