package dev.kcp.api.service;

import java.nio.file.Path;
import java.util.List;

/** Keeps folders searchable. The knowledge-sync plugin offers it. */
public interface SourceRegistry {
    /**
     * A folder whose files are kept in the index.
     *
     * @param glob which files; empty for all
     * @param enrichments of {@code frontmatter}, {@code wikilinks} and {@code folder_tags}
     */
    record Source(String label, Path folder, String glob, List<String> enrichments) {
        /** Keeps an unmodifiable copy of the enrichments. */
        public Source {
            enrichments = List.copyOf(enrichments);
        }
    }

    /**
     * Registers a folder, to be read in the background. False if it was registered already.
     *
     * @throws dev.kcp.api.tool.BadInputException if it cannot be, with the cause
     */
    boolean add(Source source);

    /** What is registered. */
    List<Source> sources();
}
