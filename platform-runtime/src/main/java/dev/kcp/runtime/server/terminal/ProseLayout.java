package dev.kcp.runtime.server.terminal;

import dev.kcp.api.tool.View;
import dev.kcp.runtime.server.terminal.Terminal.Style;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lays out text that has no view: long lines are wrapped, but for code, and headings, notes, verdicts and commands get their looks. */
record ProseLayout(Terminal terminal) {
    private static final int MIN_ROOM = 4;
    private static final Pattern COLUMN_GAP = Pattern.compile(" {2,}+(?=\\S)");
    private static final Pattern MARKED =
            Pattern.compile("^(?:ok|WARNING|FAULT)(?=  )|(?<=  )# .*|(?<=')kcp [^']++(?=')|" + Lines.CLOSING_COMMAND);

    String of(String text) {
        List<String> lines = ControlFilter.clean(text).lines().toList();
        var shown = new StringJoiner("\n");
        boolean inCode = false;
        for (int n = 0; n < lines.size(); ) {
            String line = lines.get(n);
            inCode ^= line.stripLeading().startsWith("```");
            Optional<View.Table> table = inCode || Lines.width(line) <= terminal.columns()
                    ? Optional.empty()
                    : FigureTable.atStartOf(lines.subList(n, lines.size()));
            if (table.isPresent()) {
                shown.add(new TableLayout(terminal, table.get()).render());
                n += table.get().rows().size();
            } else {
                shown.add(inCode ? line : wrapped(line, isHeading(lines, n)));
            }
            n++;
        }
        return shown.toString();
    }

    private boolean isHeading(List<String> lines, int n) {
        String line = lines.get(n);
        return line.startsWith("── ")
                || (line.matches("\\p{Lu}.*[^.]")
                        && !line.matches("(WARNING|FAULT) .*")
                        && line.length() <= terminal.columns()
                        && (n == 0 || lines.get(n - 1).isEmpty())
                        && n + 1 < lines.size()
                        && lines.get(n + 1).startsWith("  "));
    }

    private String wrapped(String line, boolean isHeading) {
        return Lines.wrap(line, terminal.columns(), hangingIndent(line)).stream()
                .map(part -> isHeading
                        ? terminal.paint(Style.HEADING, part)
                        : line.startsWith("[kcp: ") ? terminal.paint(Style.FAINT, part) : marked(part))
                .collect(Collectors.joining("\n"));
    }

    /** What goes on stands under the last column that has room for it: half the width, or enough for two lines. */
    private int hangingIndent(String line) {
        return COLUMN_GAP
                .matcher(line)
                .results()
                .mapToInt(MatchResult::end)
                .filter(end ->
                        2 * (terminal.columns() - end) >= Math.min(terminal.columns(), line.length() - end + MIN_ROOM))
                .max()
                .orElse(0);
    }

    private String marked(String line) {
        return MARKED.matcher(line)
                .replaceAll(found -> Matcher.quoteReplacement(terminal.paint(styleOf(found.group()), found.group())));
    }

    private static Style styleOf(String marked) {
        return switch (marked) {
            case "ok" -> Style.GOOD;
            case "WARNING" -> Style.WARNING;
            case "FAULT" -> Style.BAD;
            default -> marked.startsWith("#") ? Style.FAINT : Style.NAME;
        };
    }
}
