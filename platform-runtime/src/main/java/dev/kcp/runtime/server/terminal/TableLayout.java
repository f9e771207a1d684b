package dev.kcp.runtime.server.terminal;

import dev.kcp.api.text.Text;
import dev.kcp.api.tool.View;
import dev.kcp.runtime.server.terminal.Terminal.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Fits a table to the terminal: first optional columns are left out, and then the widest text is shortened. */
final class TableLayout {
    private static final int GAP = 2;
    private static final int MIN_WIDTH = 6;
    private static final int MAX_CELL_CHARS = 2_000;

    /** An optional column goes before a column of text gets narrower than this, times its weight. */
    private static final int READABLE_WIDTH = 16;

    /** The last column usually says most, and so keeps more of its width. */
    private static final int LAST_WEIGHT = 2;

    private final Terminal terminal;
    private final List<View.Column> columns;
    private final List<List<String>> rows;

    /** Rows stand indented under subheadings. */
    private final int indent;

    private final int[] widths;
    private final List<Integer> shown = new ArrayList<>();

    TableLayout(Terminal terminal, View.Table table) {
        this.terminal = terminal;
        columns = table.columns();
        rows = table.rows().stream().map(this::cleaned).toList();
        indent = rows.stream().anyMatch(this::isSubheading) ? GAP : 0;
        widths = new int[columns.size()];
        for (int column = 0; column < widths.length; column++) {
            for (List<String> row : rows) {
                widths[column] = Math.max(widths[column], isSubheading(row) ? 0 : Lines.width(row.get(column)));
            }
            if (widths[column] > 0) {
                widths[column] = Math.max(widths[column], Lines.width(heading(column)));
                shown.add(column);
            }
        }
        fit();
    }

    String render() {
        var lines = new StringJoiner("\n");
        lines.add(line(IntStream.range(0, widths.length).mapToObj(this::heading).toList(), true));
        for (List<String> row : rows) {
            lines.add(isSubheading(row) ? terminal.paint(Style.HEADING, String.join(" ", row)) : line(row, false));
        }
        return lines.toString();
    }

    private String heading(int column) {
        return Text.oneLine(columns.get(column).heading(), MAX_CELL_CHARS);
    }

    private boolean isSubheading(List<String> row) {
        return row.size() != columns.size();
    }

    private List<String> cleaned(List<String> row) {
        return IntStream.range(0, row.size())
                .mapToObj(column -> {
                    String cell = Text.oneLine(ControlFilter.clean(row.get(column)), MAX_CELL_CHARS);
                    return !isSubheading(row) && columns.get(column).kind() == View.Kind.PATH
                            ? terminal.withTilde(cell)
                            : cell;
                })
                .toList();
    }

    private void fit() {
        for (Iterator<Integer> fromRight = shown.reversed().iterator(); fromRight.hasNext(); ) {
            if (columns.get(fromRight.next()).optional() && total(READABLE_WIDTH) > terminal.columns()) {
                fromRight.remove();
            }
        }
        while (total(MAX_CELL_CHARS) > terminal.columns()) {
            Optional<Integer> widest = shown.stream()
                    .filter(column ->
                            isFlexible(column) && widths[column] > Math.max(MIN_WIDTH, Lines.width(heading(column))))
                    .max(Comparator.comparingDouble(column -> (double) widths[column] / weight(column)));
            if (widest.isEmpty()) {
                return;
            }
            widths[widest.get()]--;
        }
    }

    /** The table's width if no column of text were wider than the limit, times its weight. */
    private int total(int limit) {
        return shown.stream()
                        .mapToInt(column -> GAP
                                + (isFlexible(column)
                                        ? Math.min(widths[column], limit * weight(column))
                                        : widths[column]))
                        .sum()
                - GAP
                + indent;
    }

    private int weight(int column) {
        return column == columns.size() - 1 ? LAST_WEIGHT : 1;
    }

    private boolean isFlexible(int column) {
        return switch (columns.get(column).kind()) {
            case TEXT, PATH, PROSE -> true;
            case ID, NUMBER, DETAIL -> false;
        };
    }

    private String line(List<String> row, boolean isHeading) {
        List<List<String>> cells =
                shown.stream().map(column -> fitted(row.get(column), column)).toList();
        var lines = new StringJoiner("\n");
        for (int n = 0, height = cells.stream().mapToInt(List::size).max().orElse(0); n < height; n++) {
            var line = new StringJoiner(" ".repeat(GAP));
            for (int at = 0; at < cells.size(); at++) {
                line.add(padded(n < cells.get(at).size() ? cells.get(at).get(n) : "", shown.get(at), isHeading));
            }
            lines.add((" ".repeat(indent) + line).stripTrailing());
        }
        return lines.toString();
    }

    private List<String> fitted(String cell, int column) {
        return switch (columns.get(column).kind()) {
            case PROSE -> Lines.fold(cell, widths[column]);
            case PATH -> List.of(Lines.abbreviateStart(cell, widths[column]));
            default -> List.of(Lines.abbreviate(cell, widths[column]));
        };
    }

    private String padded(String cell, int column, boolean isHeading) {
        View.Kind kind = columns.get(column).kind();
        String padding = " ".repeat(Math.max(0, widths[column] - Lines.width(cell)));
        String painted = isHeading
                ? terminal.paint(Style.HEADING, cell)
                : switch (kind) {
                    case ID -> terminal.paint(Style.NAME, cell);
                    case DETAIL -> terminal.paint(Style.FAINT, cell);
                    default -> cell;
                };
        return kind == View.Kind.NUMBER ? padding + painted : painted + padding;
    }
}
