/**
 * Keeps registered folders, which are called sources, in the index with their properties, tags and links.
 *
 * <p>{@code SyncScheduler} asks each source's {@code ChangeTracker} what is due, and runs a {@code SyncPass} over that. The
 * pass reads a file again when its size or time has changed, and indexes it again when its text has. {@code FileCatalog}
 * stores the result. Links are stored as they are written, and {@code LinkGraph} resolves them when they are asked for.
 */
package dev.kcp.plugins.knowledgesync;
