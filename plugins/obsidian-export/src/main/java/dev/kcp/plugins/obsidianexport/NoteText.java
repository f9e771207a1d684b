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
 * @param written a {@link #checksum} of each line that kcp last wrote, in order, with that of the dashes after the properties
 */
record NoteText(List<String> properties, List<String> body, List<String> written) {
    static final String DASHES = "---";

    private static final String CHECKSUMS_START = "<!-- kcp:lines ";
    private static final String CHECKSUMS_END = " -->";
    private static final int CHECKSUM_CHARS = 8;
    private static final Pattern IGNORED_BY_CHECKSUM = Pattern.compile("[\\s\"']");

    /** A note of which kcp wrote every line. */
    static NoteText of(List<String> properties, List<String> body) {
        return new NoteText(properties, body, joinChecksums(checksums(properties), checksums(body)));
    }

    static NoteText parse(String text) {
        var lines = new ArrayList<>(text.lines().toList());
        var written = new ArrayList<String>();
        for (int at = lines.size() - 1; at >= 0; at--) {
            String line = lines.get(at).strip();
            if (line.startsWith(CHECKSUMS_START) && line.endsWith(CHECKSUMS_END)) {
                for (int from = CHECKSUMS_START.length();
                        from + CHECKSUM_CHARS <= line.length() - CHECKSUMS_END.length();
                        from += CHECKSUM_CHARS) {
                    written.add(line.substring(from, from + CHECKSUM_CHARS));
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
                ? new NoteText(lines.subList(first + 1, last), lines.subList(last + 1, lines.size()), written)
                : new NoteText(List.of(), lines, written);
    }

    /**
     * The CRC-32 of a line without its spaces and quotes, which Obsidian changes when it saves properties. The
     * knowledge-sync plugin reads these checksums too.
     */
    static String checksum(String line) {
        var crc = new CRC32();
        crc.update(IGNORED_BY_CHECKSUM.matcher(line).replaceAll("").getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    static List<String> checksums(List<String> lines) {
        return lines.stream().map(NoteText::checksum).toList();
    }

    static List<String> joinChecksums(List<String> properties, List<String> body) {
        return Stream.of(properties, List.of(checksum(DASHES)), body)
                .flatMap(List::stream)
                .toList();
    }

    List<String> writtenProperties() {
        return written.subList(0, Math.max(0, written.indexOf(checksum(DASHES))));
    }

    List<String> writtenBody() {
        return written.subList(written.indexOf(checksum(DASHES)) + 1, written.size());
    }

    /** Whether the user has added or changed a line, or deleted one of the body. Empty lines do not count. */
    boolean isEdited() {
        return written.isEmpty()
                || !writtenProperties().containsAll(withoutEmpty(checksums(properties)))
                || !withoutEmpty(writtenBody()).equals(withoutEmpty(checksums(body)));
    }

    boolean hasSameLines(NoteText other) {
        return properties.equals(other.properties) && body.equals(other.body);
    }

    private static List<String> withoutEmpty(List<String> checksums) {
        String empty = checksum("");
        return checksums.stream().filter(checksum -> !checksum.equals(empty)).toList();
    }

    String text() {
        return Stream.of(
                        List.of(DASHES),
                        properties,
                        List.of(DASHES),
                        body,
                        List.of("", CHECKSUMS_START + String.join("", written) + CHECKSUMS_END))
                .flatMap(List::stream)
                .collect(joining("\n", "", "\n"));
    }

    private static boolean isDashes(String line) {
        return line.stripTrailing().equals(DASHES);
    }
}
