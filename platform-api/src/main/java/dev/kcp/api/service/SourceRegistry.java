package dev.kcp.api.service;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps folders searchable. The knowledge-sync plugin offers it.
 *
 * @apiNote Stable.
 * @since 1.0
 */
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

    /** The registered sources. */
    List<Source> sources();

    /**
     * The state of a source's synchronisation.
     *
     * @param files how many are in the index
     * @param synced when the folder was last walked; null before the first time
     * @param troubles one line for each thing that could not be read
     */
    record State(Source source, long files, @Nullable Instant synced, List<String> troubles) {}

    /** The registered sources, each with the state of its synchronisation. This reads no folder. */
    default List<State> states() {
        return sources().stream()
                .map(source -> new State(source, 0, null, List.of()))
                .toList();
    }
}
