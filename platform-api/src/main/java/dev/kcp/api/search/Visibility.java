package dev.kcp.api.search;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What of the stored text one caller may be given. An agent gets nothing that came from a file which its {@code Read}
 * rules cover, whoever stored it. A person gets everything.
 *
 * <p>On the thread of a tool's handler, kcp applies this by itself to searches and to {@link
 * dev.kcp.api.store.Storage#original}. A tool that returns text from the {@link dev.kcp.api.search.Index}, from a list
 * of captures or from its own tables has to ask.
 *
 * @apiNote Stable.
 * @since 1.1
 */
public interface Visibility {
    /** The document as the caller may see it: whole, with some parts blanked out, or not at all. Line numbers stay. */
    Optional<Document> of(Document document);

    /** Whether the caller may be told what a file holds. */
    boolean allows(Path file);
}
