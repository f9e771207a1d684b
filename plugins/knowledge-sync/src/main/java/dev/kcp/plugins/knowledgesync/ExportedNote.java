package dev.kcp.plugins.knowledgesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Tells kcp's text from the user's in a note that kcp wrote. Such a note has the property {@code kcp_id}, and a comment
 * with a checksum of each line that was written, as docs/obsidian.md describes. Lines are counted from 0.
 */
final class ExportedNote {
    /** The kinds of note that kcp writes, each with the start of its {@code kcp_id}. */
    enum Kind {
        SESSION("session/"),
        PROMOTED("note/"),
        INDEX("project/");

        private final String idPrefix;

        Kind(String idPrefix) {
            this.idPrefix = idPrefix;
        }
    }

    /**
     * A promoted search hit.
     *
     * @param start its first line
     * @param end the line after its last
     * @param queryStart the first line of its promotion, which has the query
     * @param queryEnd the line of that promotion's first excerpt
     * @param place the folder, URL, or file with lines, that its Source line names
     * @param day the start of the day that its Source line names
     * @param origin what its Origin line says; null if it has none
     */
    record Excerpt(
            int start,
            int end,
            int queryStart,
            int queryEnd,
            String title,
            String collection,
            String id,
            String place,
            Instant day,
            @Nullable Origin origin) {}

    private static final String CHECKSUMS_START = "<!-- kcp:lines ";
    private static final String DASHES = "---";
    private static final int CHECKSUM_CHARS = 8;
    private static final Pattern IGNORED_BY_CHECKSUM = Pattern.compile("[\\s\"']");
    private static final Pattern SOURCE = Pattern.compile(
            "Source: ([^,]++), (\\d{4}-\\d\\d-\\d\\d), (?:(.+), )?`kcp show (\\S++) --lines [\\d-]++`.*+");
    private static final Pattern ORIGIN =
            Pattern.compile("Origin: (\\d[\\dT:.-]++Z)(?:, session `([^`]++)`)?(?:, in (.+))?");
    private static final Pattern PROJECT = Pattern.compile("- Project: \\[\\[.*?]] (.+)");
    private static final Pattern ESCAPE_OR_CODE = Pattern.compile("\\\\([\\\\`\\[<#$%~])|`[^`|]++`");

    private final List<String> lines;
    private final int bodyStart;
    private final BitSet written = new BitSet();
    private final BitSet altered = new BitSet();
    private final BitSet code = new BitSet();
    private final boolean hasChecksums;

    private ExportedNote(List<String> lines, int bodyStart) {
        this.lines = lines;
        this.bodyStart = bodyStart;
        Optional<String> comment = lines.reversed().stream()
                .map(String::strip)
                .filter(line -> line.startsWith(CHECKSUMS_START))
                .findFirst();
        hasChecksums = comment.isPresent();
        comment.ifPresentOrElse(this::classifyLines, () -> altered.set(0, lines.size()));
        String fence = "";
        for (int at = bodyStart; at < lines.size(); at++) {
            String line = lines.get(at);
            boolean opens = fence.isEmpty() && line.startsWith("```") && isFromKcp(at);
            code.set(at, opens || !fence.isEmpty());
            fence = opens ? line.replaceFirst("[^`].*", "") : line.strip().equals(fence) ? "" : fence;
        }
    }

    /** Parses a note; empty if kcp did not write it. */
    static Optional<ExportedNote> parse(String text) {
        if (!text.contains("\nkcp_id:") || !text.stripLeading().startsWith(DASHES)) {
            return Optional.empty();
        }
        List<String> lines = text.lines().toList();
        return IntStream.range(0, lines.size())
                .filter(at -> lines.get(at).strip().equals(DASHES))
                .skip(1)
                .boxed()
                .findFirst()
                .map(closing -> new ExportedNote(lines, closing + 1))
                .filter(note -> !note.property("kcp_id").isEmpty());
    }

    List<String> lines() {
        return lines;
    }

    int bodyStart() {
        return bodyStart;
    }

    /**
     * Whether the note still has its comment of checksums, without which the user's lines cannot be told from kcp's.
     */
    boolean hasChecksums() {
        return hasChecksums;
    }

    /** Whether the line is as kcp wrote it. */
    boolean isWritten(int line) {
        return written.get(line);
    }

    /** Whether kcp wrote the line. One that the user has changed counts, since it may still hold kcp's text. */
    boolean isFromKcp(int line) {
        return written.get(line) || altered.get(line);
    }

    /** The line without the escapes that keep Obsidian from acting on it, which would hide forgotten text. */
    String plain(int line) {
        return code.get(line) || !isFromKcp(line) ? lines.get(line) : unescape(lines.get(line));
    }

    boolean is(Kind kind) {
        return property("kcp_id").startsWith(kind.idPrefix);
    }

    /** The value of a property; empty if the note lacks it. */
    String property(String key) {
        return lines.subList(0, bodyStart).stream()
                .filter(line -> line.startsWith(key + ":"))
                .map(line -> line.substring(key.length() + 1)
                        .strip()
                        .replaceFirst("^([\"'])(.*)\\1$", "$2")
                        .replaceAll("\\\\([\\\\\"])", "$1")
                        .replace("[ [", "[["))
                .findFirst()
                .orElse("");
    }

    /** The session that this note was exported from. Only a session's note has one. */
    Origin session() {
        String id = property("kcp_id");
        String session = property("session_id").isEmpty() ? id.substring(id.indexOf('/') + 1) : property("session_id");
        String folder = lines.stream()
                .map(PROJECT::matcher)
                .filter(Matcher::matches)
                .findFirst()
                .map(line -> stripBackticks(line.group(1)))
                .orElse("");
        try {
            return new Origin(
                    id,
                    session,
                    folder,
                    LocalDateTime.parse(property("ended"))
                            .atZone(ZoneId.systemDefault())
                            .toInstant());
        } catch (DateTimeParseException _) {
            return new Origin(id, session, "", Instant.EPOCH);
        }
    }

    /** The excerpts of a promoted note. Each runs from its heading to the next heading that kcp wrote. */
    List<Excerpt> excerpts() {
        var excerpts = new ArrayList<Excerpt>();
        int queryStart = bodyStart;
        int queryEnd = bodyStart;
        int start = bodyStart;
        for (int at = bodyStart; at <= lines.size(); at++) {
            if (at == lines.size() || isHeading(at, "### ") || isHeading(at, "## Promoted Content")) {
                if (start < at && isHeading(start, "## ")) {
                    queryStart = start;
                    queryEnd = at;
                }
                for (int line = start; line < at; line++) {
                    excerpt(start, at, queryStart, queryEnd, line).ifPresent(excerpts::add);
                }
                start = at;
            }
        }
        return excerpts;
    }

    private Optional<Excerpt> excerpt(int start, int end, int queryStart, int queryEnd, int line) {
        Matcher source = SOURCE.matcher(lines.get(line));
        if (code.get(line) || !source.matches()) {
            return Optional.empty();
        }
        Optional<Matcher> origin = lines.subList(line + 1, end).stream()
                .map(ORIGIN::matcher)
                .filter(Matcher::matches)
                .findFirst();
        try {
            return Optional.of(new Excerpt(
                    start,
                    end,
                    queryStart,
                    queryEnd,
                    plain(start).replaceFirst("^#+ ", ""),
                    source.group(1),
                    source.group(4),
                    stripBackticks(source.group(3)),
                    LocalDate.parse(source.group(2))
                            .atStartOfDay(ZoneId.systemDefault())
                            .toInstant(),
                    origin.map(found -> new Origin(
                                    source.group(4) + "@" + found.group(1),
                                    Objects.toString(found.group(2), ""),
                                    stripBackticks(found.group(3)),
                                    Instant.parse(found.group(1))))
                            .orElse(null)));
        } catch (DateTimeParseException _) {
            return Optional.empty();
        }
    }

    private boolean isHeading(int line, String start) {
        return !code.get(line) && isFromKcp(line) && lines.get(line).startsWith(start);
    }

    /**
     * Compares the lines with the checksums. A line without one counts as altered if it stands in place of lines that
     * kcp wrote, and otherwise as the user's own.
     */
    private void classifyLines(String comment) {
        String empty = checksum("");
        Map<String, TreeSet<Integer>> places = new HashMap<>();
        int count = 0;
        for (int at = CHECKSUMS_START.length(); at + CHECKSUM_CHARS <= comment.length(); at += CHECKSUM_CHARS) {
            String checksum = comment.substring(at, at + CHECKSUM_CHARS);
            if (!checksum.equals(empty)) {
                places.computeIfAbsent(checksum, _ -> new TreeSet<>()).add(count++);
            }
        }
        int expected = 0;
        int runStart = 0;
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at);
            boolean isStructure = line.strip().startsWith(CHECKSUMS_START)
                    || (at < bodyStart - 1 && line.strip().equals(DASHES));
            TreeSet<Integer> found = places.get(checksum(line));
            written.set(at, isStructure || found != null);
            // The comment follows the last line that kcp wrote.
            Integer place = line.strip().equals(comment)
                    ? Integer.valueOf(count)
                    : isStructure || found == null ? null : found.ceiling(expected);
            if (place != null) {
                altered.set(runStart, at, place > expected);
                expected = place + 1;
                runStart = at + 1;
            }
        }
    }

    private static String stripBackticks(@Nullable String code) {
        return code == null ? "" : unescape(code.strip()).replaceAll("^`|`$", "");
    }

    private static String unescape(String line) {
        return ESCAPE_OR_CODE.matcher(line).replaceAll(found -> found.group(1) == null ? "$0" : "$1");
    }

    static String checksum(String line) {
        var crc = new CRC32();
        crc.update(IGNORED_BY_CHECKSUM.matcher(line).replaceAll("").getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }
}
