package dev.kcp.plugins.contextbudget;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.Json;
import dev.kcp.api.hook.Session;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the end of a transcript. No byte is read twice but those of an unfinished line. */
final class TranscriptTail {
    /** Of more than this only the end is read. If that holds no reply, the estimate goes on until the next. */
    private static final int MAX_BYTES = 1 << 20;

    record Usage(long tokens, Instant time) {}

    /** The last reply's usage and the last compaction, among the new records. */
    record News(Optional<Usage> usage, Optional<Instant> compaction) {
        static final News NONE = new News(Optional.empty(), Optional.empty());
    }

    record Line(
            @Nullable String type,
            @Nullable String subtype,
            @Nullable Boolean isSidechain,
            @Nullable String timestamp,
            @Nullable Message message) {
        Optional<Instant> time() {
            try {
                return Optional.ofNullable(timestamp).map(Instant::parse);
            } catch (DateTimeParseException _) {
                return Optional.empty();
            }
        }

        /** Of a reply by the model; the client's own notices have 0. */
        long tokens() {
            return "assistant".equals(type) && message != null && message.usage() != null
                    ? message.usage().total()
                    : 0;
        }
    }

    record Message(@Nullable Counts usage) {}

    record Counts(
            @Nullable Integer inputTokens,
            @Nullable Integer cacheCreationInputTokens,
            @Nullable Integer cacheReadInputTokens,
            @Nullable Integer outputTokens) {
        long total() {
            return Stream.of(inputTokens, cacheCreationInputTokens, cacheReadInputTokens, outputTokens)
                    .mapToLong(count -> requireNonNullElse(count, 0))
                    .sum();
        }
    }

    private final String file;
    private final boolean ofSubagent;
    private long cursor;

    TranscriptTail(String file, boolean ofSubagent) {
        this.file = file;
        this.ofSubagent = ofSubagent;
    }

    /** A subagent's hooks name its parent's transcript. Empty if there is none. */
    static String fileOf(Session session) {
        String named = Objects.toString(session.transcript(), "");
        return session.agentId() == null || !named.endsWith(".jsonl")
                ? named
                : named.substring(0, named.lastIndexOf('.')) + "/subagents/agent-" + session.agentId() + ".jsonl";
    }

    String file() {
        return file;
    }

    News read(Json json) {
        String lines = newLines();
        return lines.isEmpty()
                ? News.NONE
                : new News(
                        last(lines, "\"usage\"", json, line -> line.tokens() > 0)
                                .map(line ->
                                        new Usage(line.tokens(), line.time().orElse(Instant.MAX))),
                        last(lines, "\"compact_boundary\"", json, line -> "compact_boundary".equals(line.subtype()))
                                .flatMap(Line::time));
    }

    /** A character for each byte, which is enough for names and numbers. */
    private String newLines() {
        long size = new File(file).length();
        if (size == cursor || size == 0) {
            return "";
        }
        long start = Math.max(size < cursor ? 0 : cursor, size - MAX_BYTES);
        byte[] bytes = new byte[(int) (size - start)];
        try (var in = new RandomAccessFile(file, "r")) {
            in.seek(start);
            in.readFully(bytes);
        } catch (IOException _) {
            // The status says that its figure is an estimate.
            return "";
        }
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] != '\n') {
            end--;
        }
        cursor = start + end;
        return new String(bytes, 0, end, ISO_8859_1);
    }

    /** Parses only lines that hold the mark. Older clients wrote a subagent's records among its parent's. */
    private Optional<Line> last(String lines, String mark, Json json, Predicate<Line> wanted) {
        var starts = new ArrayList<Integer>();
        for (int at = lines.indexOf(mark); at >= 0; at = lines.indexOf(mark, lines.indexOf('\n', at))) {
            starts.add(lines.lastIndexOf('\n', at) + 1);
        }
        for (int start : starts.reversed()) {
            try {
                Line line = json.read(lines.substring(start, lines.indexOf('\n', start)), Line.class);
                if (wanted.test(line) && (ofSubagent || !requireNonNullElse(line.isSidechain(), false))) {
                    return Optional.of(line);
                }
            } catch (IllegalArgumentException _) {
                // The end of a long record, or one of another shape.
            }
        }
        return Optional.empty();
    }
}
