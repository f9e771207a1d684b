package dev.kcp.plugins.obsidianexport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * The lines of a note.
 *
 * @param properties those between the dashes at its top
 * @param written a {@link #sum} of each line that kcp last wrote, in order, with that of the dashes after the properties
 */
record Page(List<String> properties, List<String> body, List<String> written) {
    static final String DASHES = "---";

    private static final String OPENING = "<!-- kcp:lines ";
    private static final String CLOSING = " -->";
    private static final int SUM_CHARS = 8;
    private static final Pattern NOT_SUMMED = Pattern.compile("[\\s\"']");

    /** A note of which kcp wrote every line. */
    static Page of(List<String> properties, List<String> body) {
        return new Page(properties, body, joined(sums(properties), sums(body)));
    }

    static Page parse(String text) {
        var lines = new ArrayList<>(text.lines().toList());
        var written = new ArrayList<String>();
        for (int at = lines.size() - 1; at >= 0; at--) {
            String line = lines.get(at).strip();
            if (line.startsWith(OPENING) && line.endsWith(CLOSING)) {
                for (int from = OPENING.length();
                        from + SUM_CHARS <= line.length() - CLOSING.length();
                        from += SUM_CHARS) {
                    written.add(line.substring(from, from + SUM_CHARS));
                }
                lines.remove(at);
                if (at > 0 && lines.get(at - 1).isEmpty()) {
                    lines.remove(at - 1);
                }
                break;
            }
        }
        int first = (int) lines.stream().takeWhile(String::isBlank).count();
        int last = first
                + 1
                + (int) lines.stream()
                        .skip(first + 1L)
                        .takeWhile(line -> !isDashes(line))
                        .count();
        return last < lines.size() && isDashes(lines.get(first))
                ? new Page(lines.subList(first + 1, last), lines.subList(last + 1, lines.size()), written)
                : new Page(List.of(), lines, written);
    }

    /** Leaves out spaces and quotes, which Obsidian changes when it saves properties. The knowledge-sync plugin reads these sums too. */
    static String sum(String line) {
        var checksum = new CRC32();
        checksum.update(NOT_SUMMED.matcher(line).replaceAll("").getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    static List<String> sums(List<String> lines) {
        return lines.stream().map(Page::sum).toList();
    }

    static List<String> joined(List<String> properties, List<String> body) {
        return Stream.of(properties, List.of(sum(DASHES)), body)
                .flatMap(List::stream)
                .toList();
    }

    List<String> writtenProperties() {
        return written.subList(0, Math.max(0, written.indexOf(sum(DASHES))));
    }

    List<String> writtenBody() {
        return written.subList(written.indexOf(sum(DASHES)) + 1, written.size());
    }

    /** Whether the user has added or changed a line, or deleted one of the body. Empty lines do not count. */
    boolean isEdited() {
        return written.isEmpty()
                || !writtenProperties().containsAll(withoutEmpty(sums(properties)))
                || !withoutEmpty(writtenBody()).equals(withoutEmpty(sums(body)));
    }

    boolean hasLinesOf(Page other) {
        return properties.equals(other.properties) && body.equals(other.body);
    }

    private static List<String> withoutEmpty(List<String> sums) {
        String empty = sum("");
        return sums.stream().filter(sum -> !sum.equals(empty)).toList();
    }

    String text() {
        return Stream.of(
                        List.of(DASHES),
                        properties,
                        List.of(DASHES),
                        body,
                        List.of("", OPENING + String.join("", written) + CLOSING))
                .flatMap(List::stream)
                .collect(joining("\n", "", "\n"));
    }

    private static boolean isDashes(String line) {
        return line.stripTrailing().equals(DASHES);
    }
}
