package dev.kcp.api.search;

/**
 * A part of a document that can be read by itself.
 *
 * @param number its place in the document, from 1
 * @param title the heading or the declaration that it stands under; may be empty
 * @param firstLine from 1
 * @param code whether it is mostly code or a program's output, and not prose
 * @apiNote Stable.
 * @since 1.0
 */
public record Chunk(int number, String title, int firstLine, int lastLine, boolean code, String text) {}
