/**
 * Writes sessions and search hits as notes of an Obsidian vault, and takes forgotten text out of those notes.
 *
 * <p>Each note ends in a comment {@code kcp:lines} with eight hexadecimal digits for each line that kcp wrote: the CRC-32
 * of the line without its white space and quotes. By it, {@code NoteMerge} keeps the user's edits, {@code VaultCleanup}
 * leaves an edited note alone, and the knowledge-sync plugin leaves kcp's lines out of the index.
 */
package dev.kcp.plugins.obsidianexport;
