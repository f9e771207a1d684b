package dev.kcp.plugins.outputfilter.text;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The lines that tell of one failure, from its heading to before {@code end}.
 *
 * @param message the lines that say what went wrong, without the heading, quoted source and frames
 * @param places the lines that say where: for each stack, the innermost frame that is not in a library
 */
public record Report(Style style, int head, int end, List<Integer> message, List<Integer> places) {
    /** Who printed a report, as far as that decides where it ends. */
    public enum Style {
        PYTEST,
        UNITTEST,
        VITEST,
        CARGO,
        SUREFIRE,
        PHPUNIT,
        /** Jest, Mocha, Node, TAP, Go, Gradle and RSpec indent a failure under its test's name. */
        INDENTED,
        COMPILER,
        SANITIZER,
        VALGRIND,
        /** The closing lines of a sanitizer or of Valgrind. */
        SUMMARY;

        /** Whether the heading is a test's name, and so no part of the error. */
        public boolean isTest() {
            return compareTo(INDENTED) <= 0;
        }
    }

    /** Numbered source, rules and carets, and what a runner adds that is no part of the error. */
    private static final Pattern ASIDE = Pattern.compile(
            ">? *+\\d++ ?\\|.*|[-=_ |^~.]*+|⎯.*|Traceback \\(most .*|\\.\\.\\. \\d++ more|note: .*run with `RUST_BACKTRACE.*"
                    + "|(?:duration_ms|location|failureType|stack): .*|Test:\\s++\\S++");

    /** Node's frames in TAP have no "at". */
    private static final Pattern BARE_FRAME =
            Pattern.compile("(?:(?:\\S++ ){1,2}\\()?(?:/|node:|file:)\\S+:\\d++:\\d++\\)?");

    private static final Pattern PYTEST_PLACE = Pattern.compile("\\S+:\\d++:(?: in \\S++| \\w*+)?");
    private static final Pattern PYTEST_ARGUMENT = Pattern.compile("\\w++ ++= ");
    private static final Pattern THREAD = Pattern.compile("^thread '[^']*+'");

    static Report of(Lines lines, Style style, int head, int end) {
        var report = new Report(style, head, end, new ArrayList<>(), new ArrayList<>());
        if (style == Style.PYTEST) {
            report.readPytest(lines);
        } else {
            report.read(lines);
        }
        return report;
    }

    /** A text that two reports share if they tell of the same error at the same place. */
    public String signature(Lines lines) {
        var text = new StringJoiner("\n");
        IntStream.concat(
                        style.isTest() ? IntStream.empty() : IntStream.of(head),
                        IntStream.concat(
                                message.stream().mapToInt(line -> line),
                                places.stream().mapToInt(line -> line)))
                .mapToObj(line -> VolatileValues.mask(lines.words(line)))
                .forEach(words ->
                        text.add(style == Style.CARGO ? THREAD.matcher(words).replaceFirst("") : words));
        return text.toString();
    }

    private void read(Lines lines) {
        boolean placed = false;
        int python = -1;
        for (int line = head + 1; line < end; line++) {
            String words = lines.words(line);
            if (lines.isFrame(line) || BARE_FRAME.matcher(words).matches()) {
                boolean own = !Frames.isInALibrary(lines.text(line), lines.start(line));
                python = words.startsWith("File \"") ? line : -1;
                if (own && placed && python >= 0) {
                    // Python lists the innermost frame last.
                    places.removeLast();
                }
                if (own && (!placed || python >= 0)) {
                    places.add(line);
                    placed = true;
                }
            } else if ((python < 0 || lines.indent(line) <= lines.indent(python))
                    && !ASIDE.matcher(words).matches()) {
                message.add(line);
                placed = false;
                python = -1;
            }
        }
    }

    private void readPytest(Lines lines) {
        int fault = -1;
        int place = -1;
        boolean captured = false;
        for (int line = head + 1; line < end; line++) {
            String text = lines.body(line);
            // What a test printed may be the real cause.
            captured |= text.contains("- Captured ");
            if (!captured && text.startsWith(">")) {
                fault = line;
            } else if (!captured && PYTEST_PLACE.matcher(text).matches()) {
                place = line;
            } else if (!lines.isBlank(line)
                    && (captured
                            || text.startsWith("E ")
                            || !(text.startsWith("  ")
                                    || text.startsWith("_ _")
                                    || PYTEST_ARGUMENT.matcher(text).lookingAt()))) {
                message.add(line);
            }
        }
        IntStream.of(fault, place).filter(line -> line >= 0).forEach(places::add);
    }
}
