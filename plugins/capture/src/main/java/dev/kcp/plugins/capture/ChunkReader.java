package dev.kcp.plugins.capture;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Chunk;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.store.Capture;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Paging;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives captures back in parts: in order, or the best for a query. */
record ChunkReader(PluginContext context) {
    /** The maximum length of all chunks in one reply. */
    static final int MAX_REPLY_CHARS = 20_000;

    private static final int MAX_PASSAGE_CHARS = 4_096;

    record Arguments(
            @Arg(value = "Label or id", positional = true) @Nullable
            String label,

            @Arg(value = "The same as label", unlisted = true) @Nullable
            String id,

            @Arg(value = "Only the best chunks for these words", shortName = "-q", obvious = true) @Nullable
            String query,

            @Arg(value = "The most chunks", shortName = "-n", defaultValue = "10", min = 1, max = 100, obvious = true)
            int maxChunks,

            @Arg(value = "Chunks to skip", defaultValue = "0", obvious = true)
            int offset) {}

    /** What {@code --json} prints; there is no next offset after the last page. */
    record Page(String id, List<Chunk> chunks, @Nullable Integer nextOffset) {}

    Tool<?> tool() {
        return Tool.of("Reads a stored output, file or page in chunks.", Arguments.class, this::read)
                .mcp("kcp_read_chunks")
                .alias("bpx_read_chunks")
                .cli("read-chunks")
                .readOnly();
    }

    /** Returns the best passages of these captures for each query. A passage that several queries find is shown once. */
    String answers(Set<String> ids, List<String> queries, int hitsPerQuery) {
        var text = new StringBuilder();
        var shown = new HashSet<String>();
        for (String query : queries) {
            int chars = Math.min(MAX_PASSAGE_CHARS, MAX_REPLY_CHARS / queries.size() / hitsPerQuery);
            List<Hit> hits = context.search()
                    .find(Query.of(query)
                            .among(ids)
                            .limit(hitsPerQuery)
                            .passagesEach(hitsPerQuery)
                            .snippetChars(chars));
            text.append("## Query: ")
                    .append(Text.oneLine(query, 100))
                    .append(hits.isEmpty() ? "\nNo chunk matches.\n" : "\n");
            for (Hit hit : hits) {
                String heading = heading(
                        ids.size() > 1 ? Text.oneLine(hit.fields().getOrDefault("label", hit.id()), 60) + ", " : "",
                        hit.line(),
                        hit.lastLine(),
                        hit.heading());
                text.append(heading)
                        .append(shown.add(hit.id() + hit.line() + hit.snippet()) ? hit.snippet() : "(shown above)")
                        .append('\n');
            }
        }
        return text.toString().stripTrailing();
    }

    private Reply read(Arguments given, Caller caller) {
        String name = OptionalArgument.of(given.id())
                .or(() -> OptionalArgument.of(given.label()))
                .orElseThrow(
                        () -> new BadInputException("give the label or id of what to read; kcp_sources lists them"));
        String id =
                context.captures().find(name, caller.folder()).map(Capture::id).orElse(name.strip());
        List<Chunk> all = context.index()
                .get(id)
                .map(document -> visibleChunks(document, name, caller))
                .orElse(List.of());
        if (all.isEmpty()) {
            throw new BadInputException("nothing is stored as '" + Text.oneLine(name, 80)
                    + "', or it has expired; kcp_sources lists what is");
        }
        int wanted = Math.min(given.offset(), all.size()) + given.maxChunks() + 1;
        List<Chunk> chosen = OptionalArgument.of(given.query())
                .map(query -> best(id, all, query, wanted))
                .orElse(all);
        if (!chosen.isEmpty() && given.offset() >= chosen.size()) {
            throw new BadInputException("the offset is past the end; there are " + Text.count(chosen.size(), "chunk"));
        }
        var text = new StringBuilder();
        var page = new ArrayList<Chunk>();
        for (Chunk chunk :
                chosen.stream().skip(given.offset()).limit(given.maxChunks()).toList()) {
            if (!page.isEmpty() && text.length() + chunk.text().length() > MAX_REPLY_CHARS) {
                break;
            }
            page.add(chunk);
            text.append(heading(
                            "chunk " + chunk.number() + " of " + all.size() + ", ",
                            chunk.firstLine(),
                            chunk.lastLine(),
                            chunk.title()))
                    .append(chunk.text())
                    .append('\n');
        }
        int next = given.offset() + page.size();
        return next < chosen.size()
                ? new Reply(text + Paging.footer("more chunks", next), new Page(id, page, next))
                : new Reply(
                        page.isEmpty() ? "No chunk matches." : text.toString().stripTrailing(),
                        new Page(id, page, null));
    }

    private List<Chunk> visibleChunks(Document document, String name, Caller caller) {
        Document visible = context.visibility(caller)
                .of(document)
                .orElseThrow(() -> new BadInputException(
                        "refused: '" + Text.oneLine(name, 80) + "' came from a file that a Read rule covers"));
        List<Chunk> whole = context.index().chunks(document.id());
        return visible.text().equals(document.text()) ? whole : VisibleChunks.of(whole, visible.text());
    }

    private List<Chunk> best(String id, List<Chunk> all, String query, int limit) {
        return context
                .search()
                .find(Query.of(query)
                        .among(Set.of(id))
                        .limit(limit)
                        .passagesEach(limit)
                        .snippetChars(200))
                .stream()
                .flatMap(hit -> {
                    // A very long line is in several chunks, so the snippet decides which one was found.
                    String seen = hit.snippet()
                            .replace("…", "")
                            .lines()
                            .findFirst()
                            .orElse("")
                            .strip();
                    return all.stream()
                            .filter(chunk -> chunk.firstLine() <= hit.line() && hit.line() <= chunk.lastLine())
                            .min(Comparator.comparing(chunk -> !chunk.text().contains(seen)))
                            .stream();
                })
                .distinct()
                .toList();
    }

    private static String heading(String place, int first, int last, String title) {
        return "--- " + place + (first == last ? "line " + first : "lines " + first + "-" + last)
                + (title.isEmpty() ? "" : ": " + title) + "\n";
    }
}
