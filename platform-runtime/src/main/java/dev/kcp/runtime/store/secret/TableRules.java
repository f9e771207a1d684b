package dev.kcp.runtime.store.secret;

import java.util.regex.Pattern;

/** Finds secrets in tables: in the cell beside a name with a keyword, and in the column below one. */
final class TableRules {
    private static final int MAX_ROW = 1_000;
    private static final Pattern HEADING = Pattern.compile("[\\w \\t,|\"+:.-]++");
    private static final Pattern RULER = Pattern.compile("[-+|=: \\t]++");

    private TableRules() {}

    static void cell(Scan scan, SecretName name, int afterBar) {
        Candidate value = Candidate.read(scan, scan.skip(afterBar, " "));
        int next = scan.skip(value.after(), " ");
        if (scan.at(next) == '|' || Lines.isEnd(scan, next)) {
            scan.hideIfSecret(name, value, value.quoted() ? Syntax.ARGUMENT : Syntax.CODE);
        }
    }

    /** The name may head a column of CSV, of Markdown, or of a database client's output. */
    static void column(Scan scan, SecretName name, int nameStart, int nameEnd) {
        int lineStart = Lines.start(scan, nameStart);
        if (lineStart < 0) {
            return;
        }
        int start = Math.min(nameStart, Lines.afterPrefix(scan, lineStart));
        int end = Lines.end(scan, nameEnd, 200);
        if (!HEADING.matcher(scan.text()).region(start, end).matches() || scan.at(end - 1) == ',') {
            return;
        }
        String heading = scan.text().substring(start, end);
        char delimiter = heading.indexOf('|') >= 0 ? '|' : heading.indexOf(',') >= 0 ? ',' : '\t';
        int delimiters = count(scan, start, end, delimiter);
        int column = count(scan, start, nameStart, delimiter);
        if (delimiters == 0 || heading.contains(", ") || (delimiter == '\t' && scan.at(start) == '\t')) {
            return;
        }
        for (int next; end - start < Scan.MAX_REACH && (next = Lines.next(scan, end)) >= 0; ) {
            int row = Lines.afterPrefix(scan, next);
            end = Lines.end(scan, row, MAX_ROW);
            if (RULER.matcher(scan.text()).region(row, end).matches()) {
                continue;
            }
            if (count(scan, row, end, delimiter) != delimiters || !hideCell(scan, name, row, end, delimiter, column)) {
                return;
            }
        }
    }

    /** Says whether the column goes on. It ends at a row that could be a heading too, which keeps the time linear. */
    private static boolean hideCell(Scan scan, SecretName name, int row, int rowEnd, char delimiter, int column) {
        int start = row;
        for (int passed = 0; passed < column; start++) {
            passed += scan.at(start) == delimiter ? 1 : 0;
        }
        start = Math.min(rowEnd, scan.skip(start, " \"`"));
        int end = start;
        while (end < rowEnd && scan.at(end) != delimiter && !scan.isAnyOf(end, "\"`")) {
            end++;
        }
        if (start < end && scan.hidden().get(start)) {
            return false;
        }
        Candidate value = Candidate.between(scan, start, end);
        return scan.hideIfSecret(name, value, Syntax.CODE)
                || Identifiers.of(scan.text().substring(row, rowEnd)).stream().noneMatch(SecretName::isKeyword);
    }

    private static int count(Scan scan, int start, int end, char delimiter) {
        int count = 0;
        for (int at = start; at < end; at++) {
            count += scan.at(at) == delimiter ? 1 : 0;
        }
        return count;
    }
}
