package dev.kcp.plugins.knowledgesync;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Profile;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The command {@code kcp knowledge search}, and the tool {@code kcp_knowledge_search}. */
record SearchTool(PluginContext context, SourceTable sources, SyncScheduler scheduler) {
    static final String NO_SOURCES = "No folder is registered. Add one with: kcp knowledge add PATH --label LABEL";

    private static final int PASSAGES_PER_FILE = 2;
    private static final int SNIPPET_CHARS = 800;
    private static final int MAX_REPLY_CHARS = 24_000;

    record Arguments(
            @Arg(value = "A question or words; none lists the newest files", positional = true, obvious = true)
            @Nullable
            String query,

            @Arg(value = "tag:x folder:y property:z", shortName = "-f") @Nullable
            String filter,

            @Arg(value = "Only the source with this label", shortName = "-s", obvious = true) @Nullable
            String source,

            @Arg(value = "The most hits", shortName = "-l", defaultValue = "10", min = 1, max = 1_000, obvious = true)
            int limit,

            @Arg(
                    value = "The size of a snippet; 0 for the profile's",
                    defaultValue = "0",
                    max = 20_000,
                    unlisted = true)
            int snippetBytes,

            @Arg(value = "code_review, debug, planning or vault_navigation", unlisted = true) @Nullable
            String profile,

            @Arg(value = "Show what each score is made of", unlisted = true)
            boolean explain,

            @Arg(value = "Accepted for bpcontext's sake; kcp learns nothing from searches", unlisted = true)
            boolean noMemory) {}

    /** A hit, as {@code --json} prints it. */
    record Found(
            String id,
            String collection,
            String title,
            String label,
            String path,
            int line,
            int lastLine,
            String heading,
            String snippet,
            double score,
            List<Reason> reasons) {
        static Found of(Hit hit, boolean explain) {
            return new Found(
                    hit.id(),
                    hit.collection(),
                    hit.title(),
                    hit.fields().getOrDefault("label", ""),
                    hit.fields().getOrDefault("path", ""),
                    hit.line(),
                    hit.lastLine(),
                    hit.heading(),
                    hit.snippet(),
                    hit.score(),
                    explain ? hit.reasons() : List.of());
        }

        View.Passage passage() {
            return new View.Passage(
                    id,
                    List.of(label, path + ":" + line + (lastLine > line ? "-" + lastLine : "")),
                    heading,
                    snippet + explained());
        }

        String describe() {
            return (Printable.line(path) + ":" + line + (lastLine > line ? "-" + lastLine : "") + "  " + label + "  "
                                    + id + "  " + Printable.line(heading))
                            .strip()
                    + ("\n" + Printable.text(snippet).indent(2)).stripTrailing()
                    + explained();
        }

        private String explained() {
            return reasons.stream()
                            .map(reason -> String.format(
                                    Locale.ROOT, "\n  %+7.2f  %s", reason.score(), Printable.line(reason.what())))
                            .collect(joining())
                    + (reasons.isEmpty() ? "" : String.format(Locale.ROOT, "\n  %7.2f  in all", score));
        }
    }

    Tool<Arguments> tool() {
        return Tool.of("Searches registered folders; hits give path and lines.", Arguments.class, this::find)
                .cli("knowledge search")
                .mcp("kcp_knowledge_search")
                .alias("bpx_knowledge_search")
                .readOnly();
    }

    /** Brings the index up to date, and makes a query of the sources that a label names. */
    Query query(String words, @Nullable String source, Set<Facet> filter, Caller caller) throws InterruptedException {
        // A file's label is stored without forgotten text, though its source keeps the whole.
        var facets = new HashSet<Facet>();
        filter.forEach(facet -> facets.add(
                facet.name().equals("source")
                        ? Facet.source(context.storage().withoutForgotten(facet.value()))
                        : facet));
        if (source != null && !source.isBlank()) {
            List<Source> matching = sources.matching(source);
            facets.add(
                    matching.size() == 1
                            ? Facet.source(context.storage()
                                    .withoutForgotten(matching.getFirst().label()))
                            : Facet.label(context.storage().withoutForgotten(source.strip())));
        }
        scheduler.refresh(caller.progress());
        return Query.of(words).in(Set.of(ContentReader.COLLECTION)).having(facets);
    }

    private Reply find(Arguments given, Caller caller) throws InterruptedException {
        Optional<Profile> profile = Profile.named(given.profile());
        String words = requireNonNullElse(given.query(), "");
        Query plain = query(words, given.source(), Facet.parse(given.filter()), caller)
                .limit(given.limit());
        Query shaped = words.isBlank()
                ? plain.order(Query.Order.NEWEST)
                : profile.map(named -> named.shape(plain))
                        .orElse(plain.snippetChars(SNIPPET_CHARS))
                        .passagesEach(PASSAGES_PER_FILE);
        List<Found> found =
                context
                        .search()
                        .find(given.snippetBytes() > 0 ? shaped.snippetChars(given.snippetBytes()) : shaped)
                        .stream()
                        .map(hit -> Found.of(hit, given.explain()))
                        .toList();
        var text = new StringJoiner("\n").setEmptyValue(sources.all().isEmpty() ? NO_SOURCES : "No hits.");
        int shown = 0;
        while (shown < found.size() && text.length() < MAX_REPLY_CHARS) {
            text.add(found.get(shown++).describe());
        }
        if (shown < found.size()) {
            text.add("[kcp: " + Text.count(found.size() - shown, "more hit")
                    + " did not fit; smaller snippets or --json show them]");
        }
        var reply = new Reply(text.toString(), found);
        return found.isEmpty()
                ? reply
                : reply.shownAs(new View.Passages(
                        words, found.stream().map(Found::passage).toList()));
    }
}
