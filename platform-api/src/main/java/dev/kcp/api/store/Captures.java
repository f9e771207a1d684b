package dev.kcp.api.store;

import dev.kcp.api.hook.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Large texts, stored with secrets masked, searchable, and removed by the same limits as originals unless permanent.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Captures {
    /**
     * Stores a text for the session's folder. The id comes from the content, so storing the same again only renews it.
     * Empty if nothing may be stored there; see {@link Storage#mayKeep}. Empty too for a blank text, which only takes its earlier versions out of search.
     */
    Optional<Capture> keep(Session session, Capture.Draft draft);

    /** The capture with this id, or the newest with this label in any letter case, those of the folder's project first. */
    Optional<Capture> find(String idOrLabel, Path folder);

    /** The captures of the folder's project that search finds, newest first. */
    List<Capture> list(Path folder);
}
