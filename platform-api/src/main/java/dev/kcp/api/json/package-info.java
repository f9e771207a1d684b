/**
 * JSON whose shape another program decides, read without a library.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
package dev.kcp.api.json;
