package dev.kcp.plugins.outputfilter.digest;

import dev.kcp.manifests.Command;
import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sums up a long table, as {@code ps}, {@code docker} and {@code kubectl} print it: its unusual rows, and counts of the rest. */
public final class Tables {
    private static final Set<String> PROGRAMS =
            Set.of("ps", "docker", "podman", "docker-compose", "kubectl", "oc", "helm");
    private static final Pattern HEADER = Pattern.compile("[ %()/_A-Z0-9-]+");
    private static final Pattern HEALTHY = Pattern.compile(
            "(?:Running|Completed?|Succeeded|Ready|Active|Bound|deployed|running|Up (?!.*(?:unhealthy|Paused)).*|Exited \\(0\\).*|[SIR][<NLsl+]*)");
    private static final int MAX_ROW_LENGTH = 300;

    private final Lines lines;
    private final boolean byWords;
    private final List<MatchResult> columns;

    private Tables(Lines lines, boolean byWords) {
        this.lines = lines;
        this.byWords = byWords;
        this.columns = Pattern.compile(byWords ? "\\S+" : "\\S+(?: \\S+)*+")
                .matcher(lines.text(0))
                .results()
                .toList();
    }

    public static boolean knows(Command command) {
        return PROGRAMS.contains(command.program());
    }

    public static Optional<String> digest(FilterInput input) {
        List<Command> programs = input.sources().programs();
        String text = input.text();
        if (!input.isProgramOutput()
                || input.failed()
                || text.length() <= input.wholeUpTo()
                || input.isAbridged()
                || programs.size() != 1
                || !knows(programs.getFirst())
                || !HEADER.matcher(text.substring(0, Lines.end(text, 0)).strip())
                        .matches()) {
            return Optional.empty();
        }
        Lines lines = Lines.of(text, false);
        // Blank lines part several tables, each with columns of its own.
        if (lines.size() < lines.total() || lines.all().limit(lines.size() - 1).anyMatch(lines::isBlank)) {
            return Optional.empty();
        }
        var table = new Tables(lines, programs.getFirst().program().equals("ps"));
        // Without a state or a load, nothing tells which rows of an answer matter.
        if (input.isAnswer() && table.status() < 0 && !table.byWords) {
            return Optional.empty();
        }
        boolean mustKeepAll = input.isAnswer() && !input.clientCuts();
        return table.render(input.digestRoom(), mustKeepAll).filter(input::isWorthIt);
    }

    private int status() {
        return column("STATUS", "STAT", "STATE", "S");
    }

    /** With {@code mustKeepAll}, gives nothing unless every row in trouble is shown and every other row is named. */
    private Optional<String> render(int budget, boolean mustKeepAll) {
        int status = status();
        int name = column("NAME", "NAMES", "REPOSITORY", "COMMAND", "CMD");
        double[] notable = lines.all()
                .mapToDouble(row -> row == 0 ? 0 : notability(row, status))
                .toArray();
        var shown = new BitSet();
        int chars = lines.text(0).length();
        for (int row : rows().boxed()
                .sorted(Comparator.comparingDouble(row -> -notable[row]))
                .toList()) {
            chars += row(row).length() + 1;
            if (chars > budget * (notable[row] >= 1 ? 0.8 : 0.4)) {
                break;
            }
            shown.set(row);
        }
        var notes = new DigestWriter(budget);
        long troubled = rows().filter(row -> notable[row] >= 1).count();
        long hidden = rows().filter(row -> notable[row] >= 1 && !shown.get(row)).count();
        boolean complete = hidden == 0 && name >= 0;
        notes.always("%d of %d rows".formatted(shown.cardinality(), rows().count())
                + (troubled == 0
                        ? ""
                        : ", with %d of the %d that are unhealthy, not ready or restarted"
                                .formatted(troubled - hidden, troubled))
                + (column("%CPU", "C") >= 0 ? "; chosen by state, then by load" : ""));
        notes.line(lines.text(0));
        shown.stream().forEach(row -> notes.line(row(row)));
        if (status >= 0) {
            notes.note("all rows by " + columns.get(status).group() + ": "
                    + DigestWriter.list(DigestWriter.tally(rows().mapToObj(row -> firstWord(cell(row, status)))), 300));
        }
        if (name >= 0) {
            Stream<String> others = rows().filter(row -> !shown.get(row))
                    .mapToObj(row -> (column("NAMESPACE") == 0 ? cell(row, 0) + "/" : "") + firstWord(cell(row, name)))
                    .map(word -> !byWords
                            ? word
                            : word.startsWith("[") ? "(kernel threads)" : word.substring(word.lastIndexOf('/') + 1));
            List<String> names = DigestWriter.tally(others);
            String listed = DigestWriter.list(names, notes.room() - 80);
            complete &= listed.equals(String.join(", ", names));
            notes.note("the other rows by " + columns.get(name).group() + ": " + listed);
        }
        return complete || !mustKeepAll ? Optional.of(notes.toString()) : Optional.empty();
    }

    /** 1 or more for a row that shows trouble, and below that a process's load. */
    private double notability(int row, int status) {
        String[] ready = cell(row, column("READY")).split("/", -1);
        String state = cell(row, status);
        if (!state.isEmpty() && !HEALTHY.matcher(state).matches()) {
            return 3;
        }
        if (ready.length == 2 && !ready[0].equals(ready[1]) && !state.startsWith("Complete")) {
            return 2;
        }
        double load = number(cell(row, column("%CPU", "C"))) + number(cell(row, column("%MEM")));
        return number(cell(row, column("RESTARTS"))) > 0 ? 1 : load / (load + 1);
    }

    private IntStream rows() {
        return lines.all().skip(1).filter(row -> !lines.isBlank(row));
    }

    private String row(int row) {
        return Terminal.clip(lines.text(row), MAX_ROW_LENGTH);
    }

    private int column(String... names) {
        for (String name : names) {
            for (int n = 0; n < columns.size(); n++) {
                if (columns.get(n).group().equals(name)) {
                    return n;
                }
            }
        }
        return -1;
    }

    /** {@code ps} aligns numbers to the right, and the others begin each cell below its heading. */
    private String cell(int row, int column) {
        if (column < 0) {
            return "";
        }
        String text = lines.text(row);
        if (byWords) {
            String[] words = text.strip().split(" +", columns.size());
            return column < words.length ? words[column] : "";
        }
        int end = column + 1 < columns.size() ? columns.get(column + 1).start() : text.length();
        return text.substring(Math.min(columns.get(column).start(), text.length()), Math.min(end, text.length()))
                .strip();
    }

    private static String firstWord(String cell) {
        return cell.split(" ", 2)[0];
    }

    private static double number(String cell) {
        return firstWord(cell).matches("\\d{1,9}(\\.\\d+)?") ? Double.parseDouble(firstWord(cell)) : 0;
    }
}
