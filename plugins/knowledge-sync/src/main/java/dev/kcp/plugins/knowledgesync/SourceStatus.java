package dev.kcp.plugins.knowledgesync;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.service.SourceRegistry;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.View;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source, as {@code --json} prints it.
 *
 * @param files how many are in the index
 * @param failure why it cannot be read; empty if it can
 */
record SourceStatus(
        String label,
        String path,
        String glob,
        List<String> enrichments,
        long files,
        @Nullable Instant lastSync,
        String failure,
        List<FileProblem> problems) {
    private static final int MAX_PROBLEMS_SHOWN = 10;

    /** Describes each problem on a line of its own, which begins with a line feed. */
    String problemLines() {
        return (failure.isEmpty() ? "" : "\n  Not synced: " + failure + ". What is indexed stays.")
                + problems.stream()
                        .limit(MAX_PROBLEMS_SHOWN)
                        .map(problem ->
                                "\n  " + Printable.line(problem.file()) + ": " + Printable.line(problem.cause()))
                        .collect(joining())
                + (problems.size() > MAX_PROBLEMS_SHOWN
                        ? "\n  and " + (problems.size() - MAX_PROBLEMS_SHOWN) + " more, which --json lists"
                        : "");
    }

    /** A table for a terminal, and below it the problems of each source. */
    static List<View> views(List<SourceStatus> all) {
        View table = new View.Table(
                List.of(
                        new View.Column("LABEL", View.Kind.ID),
                        new View.Column("FILES", View.Kind.NUMBER),
                        new View.Column("LAST READ", View.Kind.DETAIL),
                        new View.Column("GLOB", View.Kind.TEXT),
                        new View.Column("ENRICHMENTS", View.Kind.TEXT, true),
                        new View.Column("FOLDER", View.Kind.PATH)),
                all.stream()
                        .map(one -> List.of(
                                one.label,
                                Text.number(one.files),
                                one.lastSync == null ? "not yet" : Times.minute(one.lastSync),
                                one.glob,
                                String.join(",", one.enrichments),
                                one.path))
                        .toList());
        return Stream.concat(
                        Stream.of(table),
                        all.stream()
                                .filter(one -> !one.problemLines().isEmpty())
                                .map(one -> new View.Verbatim(one.label + ":" + one.problemLines())))
                .toList();
    }

    /** This status in the form that other plugins get. */
    SourceRegistry.State state() {
        return new SourceRegistry.State(
                new SourceRegistry.Source(label, Path.of(path), glob, enrichments),
                files,
                lastSync,
                Stream.concat(
                                failure.isEmpty() ? Stream.empty() : Stream.of("Not synced: " + failure),
                                problems.stream().map(problem -> problem.file() + ": " + problem.cause()))
                        .toList());
    }
}
