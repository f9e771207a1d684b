package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.search.Document;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of reading a file. */
sealed interface FileContent {
    /**
     * A file to index.
     *
     * @param names the names by which a link can mean it
     * @param problem why a part of it, such as its properties, was not read; empty if all was
     * @param export null unless kcp wrote the file
     */
    record Text(
            Document document,
            List<String> names,
            List<Link> links,
            String problem,
            @Nullable IndexedExport export) implements FileContent {}

    /** A file that is binary or too large. The problem is empty if nobody would expect the file to be indexed. */
    record Skipped(String problem) implements FileContent {}

    /** A file whose time has changed, and whose text has not. */
    record Unchanged() implements FileContent {}

    /**
     * A file that a Read rule covers. It stays out until its source is added again, since only one session may know the
     * rule.
     */
    record Withheld() implements FileContent {}
}
