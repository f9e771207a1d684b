package dev.kcp.plugins.knowledgesync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * Tells kcp's text from the user's in a note that kcp wrote. Such a note has the property {@code kcp_id}, and a comment
 * with a checksum of each line that was written, as docs/obsidian.md describes.
 */
final class ExportedNote {
    private static final String OPENING = "\n<!-- kcp:lines ";
    private static final Pattern NOT_SUMMED = Pattern.compile("[\\s\"']");
    private static final int SUM_CHARS = 8;

    private ExportedNote() {}

    /** The text with kcp's lines left blank, if this is such a note. */
    static Optional<String> usersText(String text) {
        int start = text.lastIndexOf(OPENING);
        int end = start < 0 ? -1 : text.indexOf(" -->", start);
        if (end < 0 || text.lastIndexOf("\nkcp_id:", start) < 0) {
            return Optional.empty();
        }
        var written = new HashSet<String>();
        for (int at = start + OPENING.length(); at + SUM_CHARS <= end; at += SUM_CHARS) {
            written.add(text.substring(at, at + SUM_CHARS));
        }
        return Optional.of(text.lines()
                .map(line -> line.equals("---") || line.startsWith(OPENING.substring(1)) || written.contains(sum(line))
                        ? ""
                        : line)
                .collect(joining("\n")));
    }

    private static String sum(String line) {
        var checksum = new CRC32();
        checksum.update(NOT_SUMMED.matcher(line).replaceAll("").getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
