package dev.kcp.plugins.knowledgesync;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.Query;
import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The command {@code kcp knowledge links}, and the tool {@code kcp_knowledge_links}. */
record LinksTool(PluginContext context, SourceTable sources, SearchTool search, Database database) {
    private static final String FORWARD = "forward";
    private static final List<String> DIRECTIONS = List.of(FORWARD, "backward");

    record Arguments(
            @Arg(value = "A note's path, name or alias", positional = true, obvious = true) @Nullable
            String file,

            @Arg(value = "Start from the best hit for these words instead", obvious = true) @Nullable
            String query,

            @Arg(value = "Only the source with this label", shortName = "-s", unlisted = true) @Nullable
            String source,

            @Arg(value = "forward, backward or both", defaultValue = "both", obvious = true)
            String direction,

            @Arg(value = "How many links to follow, 1 to 3", defaultValue = "1", min = 1, max = 3, obvious = true)
            int depth,

            @Arg(
                    value = "The most notes to list",
                    shortName = "-l",
                    defaultValue = "20",
                    min = 1,
                    max = 1_000,
                    obvious = true)
            int limit,

            @Arg(value = "Only list notes with these facts, as in tag:x", shortName = "-f", unlisted = true) @Nullable
            String filter,

            @Arg(value = "Only count them", unlisted = true) boolean countOnly) {}

    /**
     * A note that was reached.
     *
     * @param file its path below the source, or the link's target if that is no indexed file
     * @param id null if the target is no indexed file
     * @param via the note one step nearer to the start
     * @param line where the link stands, in the note that has it
     */
    record Linked(
            String direction,
            int depth,
            String file,
            @Nullable String id,
            @Nullable String path,
            String via,
            String heading,
            boolean embed,
            int line) {
        String describe() {
            boolean forward = direction.equals(FORWARD);
            return (forward ? "-> " : "<- ")
                    + Printable.line(file + (!forward ? ":" + line : heading.isEmpty() ? "" : "#" + heading))
                    + (embed ? "  embedded" : "")
                    + (id == null ? "  (no indexed file)" : "")
                    + (depth > 1 ? "  depth " + depth + ", via " + Printable.line(via) : "");
        }
    }

    /** What {@code --json} prints. The counts include the notes past the limit. */
    record Links(String label, String file, String path, long forward, long backward, List<Linked> links) {}

    private record Start(LinkGraph graph, LinkGraph.File file) {
        String pathOf(LinkGraph.File of) {
            return graph.source().folder() + "/" + of.name();
        }
    }

    Tool<Arguments> tool() {
        return Tool.of("A note's links (direction forward) and backlinks (backward).", Arguments.class, this::list)
                .cli("knowledge links")
                .mcp("kcp_knowledge_links")
                .alias("bpx_knowledge_links")
                .readOnly();
    }

    private Reply list(Arguments given, Caller caller) throws InterruptedException {
        String wanted = given.direction().strip().toLowerCase(Locale.ROOT);
        List<String> directions = wanted.isEmpty() || wanted.equals("both") ? DIRECTIONS : List.of(wanted);
        if (!DIRECTIONS.containsAll(directions)) {
            throw new BadInputException("'direction' must be forward, backward or both");
        }
        Set<Facet> filter = Facet.parse(given.filter());
        Start start = start(given, caller);
        List<Linked> all = directions.stream()
                .flatMap(direction -> follow(start, direction, given.depth()).stream())
                .filter(linked -> matchesFilter(linked, filter))
                .sorted(Comparator.comparingInt(Linked::depth))
                .toList();
        long forward = all.stream()
                .filter(linked -> linked.direction().equals(FORWARD))
                .count();
        var links = new Links(
                start.graph().source().label(),
                start.file().name(),
                start.pathOf(start.file()),
                forward,
                all.size() - forward,
                all.stream().limit(given.countOnly() ? 0 : given.limit()).toList());
        return new Reply(
                Printable.line(links.path()) + ": "
                        + directions.stream()
                                .map(direction -> direction.equals(FORWARD)
                                        ? Text.count(forward, "link")
                                        : Text.count(links.backward(), "backlink"))
                                .collect(joining(", "))
                        + (start.graph().source().has(Enrichment.WIKILINKS)
                                ? ""
                                : " (its source was added without wikilinks)")
                        + links.links().stream()
                                .map(linked -> "\n" + linked.describe())
                                .collect(joining())
                        + (given.countOnly() || all.size() <= given.limit()
                                ? ""
                                : "\n[kcp: " + (all.size() - given.limit()) + " more; raise the limit]"),
                links);
    }

    /** Follows links breadth first, and lists each note once. */
    private static List<Linked> follow(Start start, String direction, int maxDepth) {
        boolean forward = direction.equals(FORWARD);
        var found = new ArrayList<Linked>();
        var seen = new HashSet<>(Set.of(start.file().name()));
        List<LinkGraph.File> frontier = List.of(start.file());
        for (int depth = 1; depth <= maxDepth; depth++) {
            var next = new ArrayList<LinkGraph.File>();
            for (LinkGraph.File via : frontier) {
                for (LinkGraph.Edge edge :
                        forward ? start.graph().forward(via) : start.graph().backward(via)) {
                    Optional<LinkGraph.File> reached = Optional.ofNullable(forward ? edge.to() : edge.from());
                    Link link = edge.link();
                    String name = reached.map(LinkGraph.File::name).orElse(link.target());
                    if (seen.add(name)) {
                        reached.ifPresent(next::add);
                        found.add(new Linked(
                                direction,
                                depth,
                                name,
                                reached.map(file -> FileIds.documentId(file.id()))
                                        .orElse(null),
                                reached.map(start::pathOf).orElse(null),
                                via.name(),
                                link.heading(),
                                link.embed(),
                                link.line()));
                    }
                }
            }
            frontier = next;
        }
        return found;
    }

    private boolean matchesFilter(Linked linked, Set<Facet> filter) {
        return filter.isEmpty()
                || Optional.ofNullable(linked.id())
                        .flatMap(context.index()::get)
                        .filter(document -> filter.stream()
                                .allMatch(wanted -> document.facets().stream().anyMatch(wanted::isMetBy)))
                        .isPresent();
    }

    private Start start(Arguments given, Caller caller) throws InterruptedException {
        String name = requireNonNullElse(given.file(), "")
                .strip()
                .replaceFirst("^\\[\\[(.*)]]$", "$1")
                .replace('\0', ' ');
        Query query = search.query(requireNonNullElse(given.query(), ""), given.source(), Set.of(), caller);
        if (name.isEmpty() && query.text().isBlank()) {
            throw new BadInputException("name a note, or give a query to start from its best hit");
        }
        List<LinkGraph> graphs = sources.matching(given.source()).stream()
                .map(source -> new LinkGraph(database, source, context.visibility(caller)))
                .toList();
        if (name.isEmpty()) {
            return context.search().find(query.limit(1)).stream()
                    .flatMap(hit -> in(graphs, graph -> graph.file(FileIds.fromDocumentId(hit.id()))).stream())
                    .findFirst()
                    .orElseThrow(() -> new BadInputException(
                            "no note matches '" + Printable.line(query.text()) + "'; try other words"));
        }
        Path path = SourceRegistrar.realPath(caller.folder().resolve(name));
        List<Start> exact = in(
                graphs,
                graph -> graph.file(new FileIds(graph.source())
                        .of(graph.source().folder().relativize(path).toString())));
        List<Start> found = exact.isEmpty()
                ? in(graphs, graph -> graph.find(context.storage().mask(name)))
                : exact.subList(0, 1);
        if (found.size() != 1) {
            throw new BadInputException(
                    found.isEmpty()
                            ? "there is no indexed note '" + Printable.line(name)
                                    + "'; 'kcp knowledge search' prints paths"
                            : "several sources have '" + Printable.line(name) + "'; give one as the source: "
                                    + found.stream()
                                            .map(one -> one.graph().source().label())
                                            .collect(joining(", ")));
        }
        return found.getFirst();
    }

    private static List<Start> in(List<LinkGraph> graphs, Function<LinkGraph, Optional<LinkGraph.File>> find) {
        return graphs.stream()
                .flatMap(graph -> find.apply(graph).map(file -> new Start(graph, file)).stream())
                .toList();
    }
}
