package dev.kcp.runtime.plugin;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.base.Typos;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.search.TeamSearch;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All plugin jars at one moment.
 *
 * @param jars by id; of one id, the jar that would be chosen comes first
 */
public record Plugins(List<Jar> jars) {
    public static final Plugins NONE = new Plugins(List.of());

    /** What became of a jar. */
    public enum State {
        RUNNING,
        STARTING,
        DISABLED,
        REPLACED,
        FAILED
    }

    /**
     * One jar.
     *
     * @param reason why it is not running; empty if it is
     */
    public record Jar(
            String id,
            String version,
            String description,
            Path path,
            boolean bundled,
            State state,
            String reason,
            @Nullable RunningPlugin running) {}

    /** Those of the user's jars come first, so that what they offer can take the place of a bundled one's. */
    public Stream<RunningPlugin> byPrecedence() {
        return jars.stream()
                .sorted(Comparator.comparing(Jar::bundled))
                .map(Jar::running)
                .filter(Objects::nonNull);
    }

    /** The jars of the ids that are neither running nor starting, by precedence. */
    Stream<Jar> idle() {
        return jars.stream()
                .filter(jar -> jars.stream()
                        .noneMatch(other -> other.id().equals(jar.id())
                                && (other.state() == State.RUNNING || other.state() == State.STARTING)));
    }

    public List<RunningPlugin> running() {
        return jars.stream().map(Jar::running).filter(Objects::nonNull).toList();
    }

    public <T> List<T> services(Class<T> type) {
        return byPrecedence().flatMap(plugin -> plugin.services(type).stream()).toList();
    }

    /** The index that takes the built-in one's place, if a plugin offers one. */
    public Optional<IndexStore> indexStore() {
        return running().stream()
                .flatMap(plugin -> plugin.indexStore().stream())
                .findFirst();
    }

    public Optional<TeamSearch.Remote> team() {
        return running().stream().flatMap(plugin -> plugin.team().stream()).findFirst();
    }

    public List<SearchService.Retrieval> retrievers() {
        return running().stream()
                .flatMap(plugin -> plugin.retrievers().stream())
                .toList();
    }

    public List<Function<Document, List<IndexStore.Passage>>> chunkers() {
        return running().stream().flatMap(plugin -> plugin.chunkers().stream()).toList();
    }

    /** What is wrong with an id that is nearly a plugin's. One that is like none may be of a jar that was removed. */
    public Optional<String> typoIn(String id) {
        return Typos.nearest(
                        id.toLowerCase(Locale.ROOT), jars.stream().map(Jar::id).toList())
                .filter(meant -> !meant.equalsIgnoreCase(id))
                .map(meant -> "there is no plugin '" + id + "'; did you mean '" + meant + "'?");
    }

    /** The line that reports print under the commands without a filter; empty for none. */
    public String filterAdvice() {
        return byPrecedence()
                .flatMap(plugin -> plugin.filterAdvice().stream())
                .findFirst()
                .orElse("");
    }

    /** Whether every id has a running plugin, so that all settings and stages are known. */
    public boolean allRunning() {
        return jars.stream().map(Jar::id).distinct().count() == running().size();
    }

    /** The calls behind a document's text, as the running plugins know them. */
    public Stream<Provenance.Span> provenance(Document document) {
        return running().stream()
                .flatMap(plugin -> plugin
                        .provenance(document)
                        .orElseThrow(() -> new StorageException(
                                "the plugin " + plugin.id()
                                        + " failed, so the Read rules cannot be applied; see kcp doctor",
                                null))
                        .stream());
    }
}
