package dev.kcp.runtime.store.original;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.monitor.Monitor.ShownLine;
import dev.kcp.api.text.Ansi;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What is kept of the text that the model got in place of an original, line by line, and its stored form. */
record ShownText(List<ShownLine> lines) {
    /** The client itself shows far less. */
    private static final int MAX_CHARS = 100_000;

    private static final String WITHHELD = "[kcp: this line is not stored]";

    /** What kcp writes around the text of an output: the numbers of a gap, or that of a line. */
    private static final Pattern FRAME = Pattern.compile("^(?:\\[kcp: [\\d -]*lines?[\\d -]* not shown]?|\\d++:(?= ))");

    /** Takes the output as the stages got it. Nothing is kept of a text that is too long. */
    static ShownText trace(String output, boolean isAbridged, String shown) {
        return new ShownText(shown.length() > MAX_CHARS ? List.of() : LineTracer.trace(output, isAbridged, shown));
    }

    /** Reads the stored form. A line for which {@code sources} has no entry has no source. */
    static ShownText parse(String text, String sources) {
        List<String> texts = split(text);
        String[] entries = sources.isEmpty() ? new String[0] : sources.split(" ", -1);
        return new ShownText(IntStream.range(0, texts.size())
                .mapToObj(at -> line(texts.get(at), at < entries.length ? entries[at] : "0"))
                .toList());
    }

    /** Only a line feed ends a line. */
    static List<String> split(String text) {
        return text.isEmpty()
                ? List.of()
                : List.of(text.substring(0, text.length() - (text.endsWith("\n") ? 1 : 0))
                        .split("\n", -1));
    }

    String text() {
        String text = lines.stream().map(ShownLine::text).collect(joining("\n"));
        return !lines.isEmpty() && lines.getLast().text().isEmpty() ? text + "\n" : text;
    }

    String sources() {
        return lines.stream()
                .map(line -> line.source() + (line.isPart() ? "p" : "") + (line.isMasked() ? "m" : ""))
                .collect(joining(" "));
    }

    /** Compares the original's pieces before and after the same mask. */
    Redactions redactions(Stream<byte[]> before, Stream<byte[]> after) {
        return Redactions.between(
                before, after, lines.stream().map(ShownLine::source).collect(Collectors.toSet()));
    }

    /** Masks the lines, and withholds each that may still hold a fragment of what was taken out of the original. */
    ShownText masked(UnaryOperator<String> mask, Redactions redactions) {
        List<String> together = split(mask.apply(text()));
        var masked = new ArrayList<ShownLine>();
        for (int at = 0; at < lines.size(); at++) {
            ShownLine line = lines.get(at);
            String text = together.size() == lines.size() ? together.get(at) : mask.apply(line.text());
            if (redactions != Redactions.NONE
                    && redactions.mayBeIn(FRAME.matcher(Ansi.render(text)).replaceFirst(""), line.source())) {
                text = WITHHELD;
            }
            masked.add(new ShownLine(text, line.source(), line.isPart(), line.isMasked() || !text.equals(line.text())));
        }
        return new ShownText(masked);
    }

    private static ShownLine line(String text, String entry) {
        return new ShownLine(
                text,
                Integer.parseInt(entry.replace("p", "").replace("m", "")),
                entry.contains("p"),
                entry.contains("m"));
    }
}
