package dev.kcp.plugins.obsidianexport;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the lines after an excerpt say of its source. The knowledge-sync plugin reads these lines too.
 *
 * @param hasOrigin whether the excerpt has an Origin line. Without one there is no session, the time is the start of
 *     the day, and the folder may be a file or a URL
 */
record Citation(String id, boolean hasOrigin, String session, String folder, Instant time) {
    /** Matches a Source line. Its groups are the day, the place and the id. */
    static final Pattern SOURCE = Pattern.compile(
            "Source: [^,]++, (\\d{4}-\\d\\d-\\d\\d), (?:(.+), )?`kcp show (\\S++) --lines [\\d-]++`\\s*+");

    /** Matches an Origin line. Its groups are the time, the session and the folder. */
    static final Pattern ORIGIN = Pattern.compile("Origin: (\\d[\\dT:.-]++Z)(?:, session `([^`]++)`)?(?:, in (.+))?");

    /** Reads the lines of one excerpt. The last Source line counts, since the quoted text may have one too. */
    static Optional<Citation> of(List<String> lines) {
        for (int at = lines.size() - 1; at >= 0; at--) {
            Matcher source = SOURCE.matcher(lines.get(at));
            if (source.matches()) {
                Matcher origin = ORIGIN.matcher(at + 1 < lines.size() ? lines.get(at + 1) : "");
                try {
                    return Optional.of(
                            origin.matches()
                                    ? new Citation(
                                            source.group(3),
                                            true,
                                            Objects.toString(origin.group(2), ""),
                                            path(origin.group(3)),
                                            Instant.parse(origin.group(1)))
                                    : new Citation(
                                            source.group(3),
                                            false,
                                            "",
                                            path(source.group(2)),
                                            LocalDate.parse(source.group(1))
                                                    .atStartOfDay(ZoneId.systemDefault())
                                                    .toInstant()));
                } catch (DateTimeParseException _) {
                    return Optional.empty();
                }
            }
        }
        return Optional.empty();
    }

    private static String path(@Nullable String code) {
        return code == null ? "" : Markdown.stripBackticks(code);
    }
}
