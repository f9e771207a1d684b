package dev.kcp.plugins.outputfilter.choose;

import static java.util.stream.Collectors.joining;

import dev.kcp.manifests.Manifest;
import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.policy.Level;
import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The general filter: cuts a command's output to the lines that are worth most, by its manifest if it has one. */
public final class GeneralFilter {
    /** The size of a cut that is made only because the client would drop more. */
    private static final int MAX_CHARS = 7_600;

    /** The client takes the middle out of a failure of over 10,000 characters, and the closing notes need room too. */
    private static final int MAX_FAILURE_CHARS = 9_000;

    /** Up to so many lines may be a result that the agent wants to read from its start; more are a log. */
    private static final int MAX_ROWS = 400;

    private static final int BINARY_TAIL = 1_500;
    private static final int MAX_MESSAGE_LENGTH = 200;
    private static final int UNLIMITED = Integer.MAX_VALUE;

    private GeneralFilter() {}

    /** The shorter text, or nothing if the output should stay as it is. */
    public static Optional<String> shorten(FilterInput input, Supplier<Lines> lines) {
        if (!input.isShell() || input.isDigested()) {
            return Optional.empty();
        }
        Manifest.Filter rules = input.rules().orElse(null);
        if (Terminal.isBinary(input.text())) {
            return Optional.of(ofBinary(input.text())).filter(input::isWorthIt);
        }
        if (rules == null && !input.sources().askedFor()) {
            return input.text().length() > (input.isUntouched() ? input.size() : input.size() / 2)
                    ? general(input, lines.get(), input.size(), false)
                    : Optional.empty();
        }
        if (rules != null && rules.enabled()) {
            return byManifest(input, lines.get(), rules);
        }
        // A long failure with a program's output in it cannot stay whole: the client would drop its end.
        boolean errorAtRisk = input.failed()
                && input.clientCuts()
                && !input.sources().programs().isEmpty();
        boolean tooLong =
                input.level() == Level.MAX && rules == null && input.text().length() > 6 * input.size();
        return errorAtRisk || tooLong ? general(input, lines.get(), MAX_CHARS, true) : Optional.empty();
    }

    /** The lines that a manifest's own rules show, whatever their size. */
    public static Selection select(Lines lines, Manifest.Filter rules) {
        return new Selection(lines, rules::isNoise, onlyLines(rules));
    }

    private static Budget onlyLines(Manifest.Filter rules) {
        return new Budget(UNLIMITED, UNLIMITED, cap(rules), UNLIMITED);
    }

    private static Optional<String> general(FilterInput input, Lines lines, int size, boolean fill) {
        return Optional.of(new Selection(lines, _ -> false, budget(input, lines, size, UNLIMITED, fill)).render())
                .filter(input::isWorthIt);
    }

    private static Optional<String> byManifest(FilterInput input, Lines lines, Manifest.Filter rules) {
        Budget budget = input.hasOwnRules() && !input.clientCuts()
                ? onlyLines(rules)
                : input.hasOwnRules()
                        ? budget(input, lines, MAX_CHARS, cap(rules), true)
                        : budget(input, lines, input.size(), cap(rules), false);
        var selection = new Selection(lines, rules::isNoise, budget);
        long noise = selection.noise();
        String note = noise == 0
                ? ""
                : "\n[kcp: %d %s of %s noise not shown]"
                        .formatted(
                                noise,
                                noise == 1 ? "line" : "lines",
                                input.match().orElseThrow().key());
        if (selection.noiseChars() < note.length()) {
            // So little noise is shorter than the note for it, and is weighed like any other line.
            selection = new Selection(lines, _ -> false, budget);
            note = "";
        }
        var shown = new StringBuilder(selection.render()).append(note);
        if (selection.remaining() > 0
                && (input.hasOwnRules() || lines.all().filter(selection::has).count() >= cap(rules))
                && !rules.truncationMessage().isBlank()) {
            // The message may come from a repository: it gets one short line, and cannot pose as output.
            String message = rules.truncationMessage().replace("{remaining}", Long.toString(selection.remaining()));
            shown.append("\n[kcp: ")
                    .append(Terminal.inNote(message, MAX_MESSAGE_LENGTH))
                    .append(']');
        }
        return Optional.of(shown.toString())
                .filter(text -> text.length() < input.text().length()
                        && text.length() + 2 * FilterInput.FOOTER
                                < input.output().original().length());
    }

    /** A message that follows the data is kept. */
    private static String ofBinary(String text) {
        List<String> end =
                text.substring(Math.max(0, text.length() - BINARY_TAIL)).lines().toList();
        List<String> message = end.reversed().stream()
                .limit(end.size() - 1)
                .takeWhile(line -> line.chars().allMatch(c -> c != '\uFFFD' && (c >= ' ' || c == '\t' || c == '\033')))
                .toList();
        return Stream.concat(
                        Stream.of("[kcp: binary data not shown]"),
                        message.reversed().stream().map(Terminal::render))
                .collect(joining("\n"));
    }

    /** Takes whether the whole size is to be used, whatever the lines are worth. */
    private static Budget budget(FilterInput input, Lines lines, int size, int cap, boolean whole) {
        boolean errors = input.failed() || lines.all().anyMatch(line -> lines.kind(line) == LineKind.ERROR);
        // The rows of what may be a result all count. So does what a manifest leaves, unless that is still a long log.
        boolean rows = !errors && input.isUntouched() && lines.size() <= MAX_ROWS;
        int fill = whole || rows ? UNLIMITED : input.rules().isPresent() ? size * 3 / 2 : 0;
        int usual = whole ? size : input.failed() || input.text().length() <= 4 * size ? size * 3 / 4 : size / 2;
        if (!errors) {
            // With no error to show, there is no reason to show more than the client's own preview would.
            int chars = Math.min(usual, input.room(size));
            return new Budget(chars, chars, cap, fill);
        }
        int forFailure = Math.min(size * 9 / 4, MAX_FAILURE_CHARS);
        // A cut that keeps over half of a failure saves too little to risk a second call.
        int forErrors = input.failed() ? Math.min(input.output().original().length() / 2, forFailure) : size * 3 / 4;
        int forReports = input.hasOwnRules() ? 0 : input.failed() ? forFailure : Math.max(usual, forErrors);
        return new Budget(usual, Math.max(usual, forErrors), cap, fill, forReports);
    }

    private static int cap(Manifest.Filter rules) {
        return rules.maxLines() == 0 ? UNLIMITED : rules.maxLines();
    }
}
