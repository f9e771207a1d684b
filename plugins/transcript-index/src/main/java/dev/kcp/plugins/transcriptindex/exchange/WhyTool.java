package dev.kcp.plugins.transcriptindex.exchange;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Facet;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Paging;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import dev.kcp.plugins.transcriptindex.recall.Formats;
import dev.kcp.plugins.transcriptindex.recall.ListTools;
import dev.kcp.plugins.transcriptindex.recall.Sessions;
import dev.kcp.plugins.transcriptindex.recall.SourceLabels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code kcp why}: the exchanges in which a file, or some of its lines, were written. */
public record WhyTool(PluginContext context, Sessions sessions) {
    record Arguments(
            @Arg(value = "FILE, FILE:LINE or FILE:FIRST-LAST", positional = true)
            String file,

            @Arg(
                    value = "The most exchanges",
                    shortName = "-n",
                    defaultValue = "5",
                    min = 1,
                    max = 1_000,
                    obvious = true)
            int limit,

            @Arg(value = "How many to skip, for the next page", defaultValue = "0", max = 1_000_000, obvious = true)
            int offset) {}

    /** A conversation that changed the file, under this path. */
    private record Author(String key, String path, String folder, Instant ended) {}

    /** The edits of one exchange that count, by the last of them. */
    private record Found(FileEdit edit, String path, SortedSet<Integer> lines) {
        Instant time() {
            return edit.call().part().time();
        }
    }

    public Tool<?> tool() {
        return Tool.of("Shows the past exchanges that wrote a file or its lines.", Arguments.class, this::why)
                .cli("why")
                .mcp("kcp_memory_why")
                .readOnly();
    }

    private Reply why(Arguments given, Caller caller) {
        WhyTarget target = WhyTarget.parse(given.file(), caller.folder());
        var archive = new Archive(sessions, context.visibility(caller));
        if (!archive.visibility().allows(target.file())) {
            throw new BadInputException(
                    "a Read rule in the agent's settings covers " + Text.oneLine(target.name(), 200));
        }
        // What is stored is masked, so the file must be too. Line by line, the numbers stay.
        List<String> text = target.hasLines()
                ? target.read().stream().map(context.storage()::mask).toList()
                : List.of();
        LineMatcher matcher = target.hasLines() ? new LineMatcher(text, target.first(), target.last()) : null;
        context.index().gather();
        Project project =
                context.projects().of(target.file().resolveSibling(".").normalize());
        List<Author> authors = authors(target, project).stream()
                .filter(author -> archive.visibility().allows(Path.of(author.path())))
                .toList();
        var page = new Paging(given.offset(), given.limit());
        // Only the lines can show that the code of a rewound turn was kept.
        List<Found> edits = latest(archive, authors, matcher, target.hasLines(), page.fetchSize());
        if (edits.isEmpty() && !target.hasLines()) {
            edits = latest(archive, authors, null, true, page.fetchSize());
        }
        List<Rationale> found = edits.stream()
                .map(each -> Rationale.of(
                        archive, each.edit().call(), each.path(), List.copyOf(each.lines()), subject(each, text)))
                .toList();
        String name = Text.oneLine(target.name(), 200);
        SourceLabels labels = SourceLabels.of(sessions);
        return page.reply(
                found,
                rationale -> describe(rationale, labels, !project.contains(rationale.path())),
                authors.isEmpty() || !target.hasLines()
                        ? "No stored edit changed " + name + "."
                        : "No stored edit wrote " + Text.oneLine(given.file(), 200)
                                + " as it is now; a person or a command may have. For the edits of the whole file: kcp why "
                                + Text.shellWord(name),
                shown -> new View.Passages(
                        "",
                        shown.stream()
                                .map(each -> passage(each, labels, !project.contains(each.path())))
                                .toList()));
    }

    /** Those who changed the file in any checkout, the last active first. Failing that, a file whose path ends so. */
    private List<Author> authors(WhyTarget target, Project project) {
        List<Author> named = sessions.database()
                .query(
                        """
                SELECT key, path, files.project, ended FROM transcript_index_files AS files JOIN transcript_index_conversations USING (key)
                WHERE changed AND substr('/' || path, -length(?1)) = ?1 COLLATE NOCASE ORDER BY ended DESC""",
                        row -> new Author(
                                row.text("key"),
                                row.text("path"),
                                row.text("project"),
                                Instant.ofEpochMilli(row.number("ended"))),
                        "/" + target.file().getFileName());
        String inside = ListTools.inProject(target.file().toString(), project);
        List<Author> exact = named.stream()
                .filter(author -> project.contains(author.path())
                        && ListTools.inProject(author.path(), project).equals(inside))
                .toList();
        if (!exact.isEmpty()) {
            return exact;
        }
        // A file that is here is not that of another project, but its own may have been moved.
        boolean isHere = Files.exists(target.file());
        Facet ending = Facet.file(
                isHere && inside.contains("/")
                        ? inside
                        : Path.of(target.name()).normalize().toString());
        return named.stream()
                .filter(author -> ending.isMetBy(Facet.file(author.path()))
                        && !(isHere && Files.exists(Path.of(author.folder()))))
                .toList();
    }

    /** The latest exchanges that wrote the lines, or without a matcher that changed the file. */
    private static List<Found> latest(
            Archive archive, List<Author> authors, @Nullable LineMatcher matcher, boolean withRewound, int limit) {
        var found = new ArrayList<Found>();
        for (Author author : authors) {
            if (found.size() >= limit && found.get(limit - 1).time().isAfter(author.ended())) {
                break;
            }
            var byExchange = new LinkedHashMap<String, Found>();
            for (FileEdit edit :
                    FileEdit.in(archive, author.key(), author.path()).reversed()) {
                List<Integer> lines = matcher == null
                        ? List.of()
                        : edit.replacements().stream()
                                .flatMap(replacement -> matcher.writtenBy(replacement).stream())
                                .toList();
                if ((withRewound || !edit.call().rewound()) && (matcher == null || !lines.isEmpty())) {
                    byExchange
                            .computeIfAbsent(edit.prompt(), _ -> new Found(edit, author.path(), new TreeSet<>()))
                            .lines()
                            .addAll(lines);
                }
            }
            found.addAll(byExchange.values().stream()
                    .filter(each -> found.stream().noneMatch(other -> isCopy(each, other)))
                    .toList());
            found.sort(Comparator.comparing(Found::time).reversed());
        }
        return found.stream().limit(limit).toList();
    }

    /** A fork repeats the edits of the session that it began from. */
    private static boolean isCopy(Found one, Found other) {
        return one.time().equals(other.time())
                && one.edit().replacements().equals(other.edit().replacements());
    }

    /** The text that a reason should be about. */
    private static String subject(Found found, List<String> text) {
        return Path.of(found.path()).getFileName() + "\n"
                + Stream.concat(
                                found.lines().stream().map(line -> text.get(line - 1)),
                                found.edit().replacements().stream()
                                        .map(Replacement::after)
                                        .filter(after -> found.lines().isEmpty() || after.length() < 2_000))
                        .collect(joining("\n"));
    }

    private static String describe(Rationale found, SourceLabels labels, boolean withPath) {
        return Formats.columns(Stream.concat(Stream.of(found.id()), details(found, labels, withPath).stream())
                        .toArray(String[]::new))
                + reasons(found);
    }

    private static View.Passage passage(Rationale found, SourceLabels labels, boolean withPath) {
        return new View.Passage(
                found.id(), details(found, labels, withPath), "", reasons(found).stripIndent());
    }

    private static List<String> details(Rationale found, SourceLabels labels, boolean withPath) {
        return List.of(
                Times.minute(found.time()),
                labels.of(found.source()),
                Text.oneLine(found.gitBranch(), 60),
                ranges(found.lines()),
                found.rewound() ? "(rewound)" : "",
                withPath ? Text.oneLine(found.path(), 200) : "");
    }

    private static String reasons(Rationale found) {
        return labelled("Earlier", found.earlier())
                + labelled("Request", found.request())
                + labelled("Task", found.task())
                + labelled("Before", found.remark())
                + labelled("After", found.answer());
    }

    private static String labelled(String label, String text) {
        return text.isEmpty() ? "" : "\n  %-9s %s".formatted(label + ":", text);
    }

    /** Such as "lines 3-5, 9". */
    private static String ranges(List<Integer> lines) {
        var ranges = new ArrayList<String>();
        for (int from = 0, to = 1; to <= lines.size(); to++) {
            if (to == lines.size() || lines.get(to) > lines.get(to - 1) + 1) {
                ranges.add(lines.get(from) + (to - from > 1 ? "-" + lines.get(to - 1) : ""));
                from = to;
            }
        }
        return lines.isEmpty()
                ? ""
                : Text.abbreviate((lines.size() == 1 ? "line " : "lines ") + String.join(", ", ranges), 100);
    }
}
