package dev.kcp.runtime.plugin;

import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.HitReader;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.api.tool.Reply;
import dev.kcp.runtime.base.Typos;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.search.TeamSearch;
import dev.kcp.runtime.search.chunk.Chunking;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
     * @param reason why it is not running, or a remark on one that is; may be empty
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

    /**
     * The running plugins in the order of precedence: the user's before the bundled ones, and then by id. Wherever two
     * contribute under one name, or only one provider is used, the first counts.
     */
    public List<RunningPlugin> running() {
        return jars.stream()
                .sorted(Comparator.comparing(Jar::bundled))
                .map(Jar::running)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The plugins' lines of the MCP instructions. They go by id alone, so that where a jar lies does not change the text. */
    public Stream<String> instructions() {
        return jars.stream()
                .map(Jar::running)
                .filter(Objects::nonNull)
                .flatMap(plugin -> plugin.instructions().stream());
    }

    /**
     * The jars of the ids that are not running, by precedence. One that starts for the first time is left out: tools wait for
     * that, while they may be running during a restart.
     */
    Stream<Jar> inactive(Set<String> hasRun) {
        return jars.stream()
                .filter(jar -> jars.stream()
                        .noneMatch(other -> other.id().equals(jar.id())
                                && (other.state() == State.RUNNING
                                        || (other.state() == State.STARTING && !hasRun.contains(other.id())))));
    }

    /** The providers of a type, each behind its plugin's guard. */
    public <T> List<T> services(Class<T> type) {
        return services().flatMap(services -> services.guarded(type)).toList();
    }

    /** The providers of a type as one plugin gets them: its own need no guard. */
    <T> List<T> servicesFor(String id, Class<T> type) {
        return running().stream()
                .flatMap(plugin -> plugin.id().equals(id)
                        ? plugin.services().unguarded(type).stream()
                        : plugin.services().guarded(type))
                .toList();
    }

    /** The index that takes the built-in one's place, if a plugin offers one. */
    public Optional<IndexStore> indexStore() {
        return services().flatMap(PluginServices::indexStores).findFirst();
    }

    public Optional<TeamSearch.Remote> team() {
        return services().flatMap(PluginServices::teams).findFirst();
    }

    public List<SearchService.Retrieval> retrievers() {
        return services().flatMap(PluginServices::retrievers).toList();
    }

    public List<SearchService.Reranking> rerankers() {
        return services().flatMap(PluginServices::rerankers).toList();
    }

    public List<Chunking.GuardedChunker> chunkers() {
        return services().flatMap(PluginServices::chunkers).toList();
    }

    public List<HitReader> hitReaders() {
        return services().flatMap(PluginServices::hitReaders).toList();
    }

    /** The calls behind a document's text, as the running plugins know them. */
    public Stream<Provenance.Span> provenance(Document document) {
        return services().flatMap(services -> services.provenance(document));
    }

    /** What the first catalog that knows a shell line calls it. */
    public Optional<CommandCatalog.Entry> describe(Session session, String command) {
        return services()
                .flatMap(services -> services.describe(session, command))
                .findFirst();
    }

    /** The sections of {@code kcp stats} by name, each with its data as a JSON tree. */
    public Map<String, Reply> statsSections() {
        var sections = new LinkedHashMap<String, Reply>();
        services()
                .flatMap(PluginServices::statsSections)
                .forEach(section -> sections.putIfAbsent(section.getKey(), section.getValue()));
        return sections;
    }

    /** What is wrong with an id that is nearly a plugin's. One that is like none may be of a jar that was removed. */
    public Optional<String> findTypo(String id) {
        return Typos.nearest(
                        id.toLowerCase(Locale.ROOT), jars.stream().map(Jar::id).toList())
                .filter(meant -> !meant.equalsIgnoreCase(id))
                .map(meant -> "there is no plugin '" + id + "'; did you mean '" + meant + "'?");
    }

    /** The line that reports print under the commands without a filter; empty for none. */
    public String filterAdvice() {
        return services().flatMap(PluginServices::filterAdvice).findFirst().orElse("");
    }

    /** Whether every id has a running plugin, so that all settings and stages are known. */
    public boolean allRunning() {
        return jars.stream().map(Jar::id).distinct().count() == running().size();
    }

    private Stream<PluginServices> services() {
        return running().stream().map(RunningPlugin::services);
    }
}
