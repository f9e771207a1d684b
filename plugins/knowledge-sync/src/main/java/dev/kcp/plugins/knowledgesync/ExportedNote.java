package dev.kcp.plugins.knowledgesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * Tells kcp's text from the user's in a note that kcp wrote. Such a note has the property {@code kcp_id}, and a comment
 * with a checksum of each line that was written, as docs/obsidian.md describes.
 */
final class ExportedNote {
    private static final String OPENING = "\n<!-- kcp:lines ";
    private static final Pattern NOT_SUMMED = Pattern.compile("[\\s\"']");
    private static final Pattern SOURCE =
            Pattern.compile("Source: (?:outputs|web|knowledge), .*`kcp show (\\S++) --lines [\\d-]++`\\s*+");
    private static final int SUM_CHARS = 8;

    private ExportedNote() {}

    /** The ids of the outputs, pages and files that a promoted note quotes. Unlike a session, they expire or are deleted. */
    static List<String> quoted(String text) {
        return text.contains(OPENING)
                ? text.lines().flatMap(line -> source(line).stream()).toList()
                : List.of();
    }

    /** The text with kcp's lines left blank, if this is such a note. An excerpt stays if its source is no longer stored. */
    static Optional<String> textToIndex(String text, Predicate<String> isStored) {
        int start = text.lastIndexOf(OPENING);
        int end = start < 0 ? -1 : text.indexOf(" -->", start);
        if (end < 0 || text.lastIndexOf("\nkcp_id:", start) < 0) {
            return Optional.empty();
        }
        var written = new HashSet<String>();
        for (int at = start + OPENING.length(); at + SUM_CHARS <= end; at += SUM_CHARS) {
            written.add(text.substring(at, at + SUM_CHARS));
        }
        var lines = new ArrayDeque<String>();
        boolean onlyCopy = false;
        // An excerpt ends in the line that names its source.
        for (String line : text.lines().toList().reversed()) {
            boolean ours = line.equals("---") || line.startsWith(OPENING.substring(1)) || written.contains(sum(line));
            boolean border = ours && (line.startsWith("Source: ") || line.startsWith("Query: "));
            onlyCopy = border ? source(line).filter(isStored.negate()).isPresent() : onlyCopy;
            lines.addFirst(ours && (border || !onlyCopy) ? "" : line);
        }
        return Optional.of(String.join("\n", lines));
    }

    private static Optional<String> source(String line) {
        return Optional.of(SOURCE.matcher(line)).filter(Matcher::matches).map(found -> found.group(1));
    }

    private static String sum(String line) {
        var checksum = new CRC32();
        checksum.update(NOT_SUMMED.matcher(line).replaceAll("").getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
