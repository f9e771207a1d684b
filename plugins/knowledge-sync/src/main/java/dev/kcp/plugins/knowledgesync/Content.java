package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.search.Document;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came of looking at a file. */
sealed interface Content {
    /** It is indexed, perhaps with a problem that cost it its properties. It has an export if kcp wrote it. */
    record Text(
            Document document,
            List<String> names,
            List<Link> links,
            String problem,
            @Nullable Export export) implements Content {}

    /** It is no text, or too large. There is no problem where nobody would expect it to be indexed. */
    record Skipped(String problem) implements Content {}

    /** Only its time changed. */
    record Same() implements Content {}

    /** A Read rule covers it. It stays out until its source is added again, since a rule may be known to one session only. */
    record Withheld() implements Content {}
}
