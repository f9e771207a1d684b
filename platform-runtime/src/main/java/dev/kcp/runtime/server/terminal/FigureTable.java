package dev.kcp.runtime.server.terminal;

import dev.kcp.api.tool.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a table out of text: a line of headings, and indented rows whose figures end where their headings do. */
final class FigureTable {
    private static final Pattern CELL = Pattern.compile("\\S++(?: \\S++)*+");

    private FigureTable() {}

    /** The table that the lines begin with. It takes one line more than it has rows. */
    static Optional<View.Table> atStartOf(List<String> lines) {
        List<MatchResult> headings = cells(lines.getFirst());
        if (headings.size() < 2 || headings.getFirst().start() > 0) {
            return Optional.empty();
        }
        List<Integer> ends = headings.stream().map(MatchResult::end).toList();
        List<List<String>> rows = lines.subList(1, lines.size()).stream()
                .map(line -> row(line, ends))
                .takeWhile(Optional::isPresent)
                .flatMap(Optional::stream)
                .toList();
        List<View.Column> columns = headings.stream()
                .map(cell -> new View.Column(cell.group(), cell.start() == 0 ? View.Kind.PROSE : View.Kind.NUMBER))
                .toList();
        return rows.isEmpty() ? Optional.empty() : Optional.of(new View.Table(columns, rows));
    }

    private static Optional<List<String>> row(String line, List<Integer> ends) {
        List<MatchResult> cells = cells(line);
        if (cells.size() < 2 || !line.startsWith(" ")) {
            return Optional.empty();
        }
        var row = new ArrayList<>(Collections.nCopies(ends.size(), ""));
        row.set(0, cells.getFirst().group());
        for (MatchResult figure : cells.subList(1, cells.size())) {
            int column = ends.indexOf(figure.end());
            if (column < 1) {
                return Optional.empty();
            }
            row.set(column, figure.group());
        }
        return Optional.of(row);
    }

    private static List<MatchResult> cells(String line) {
        return CELL.matcher(line).results().toList();
    }
}
