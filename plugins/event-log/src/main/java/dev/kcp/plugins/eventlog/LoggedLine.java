package dev.kcp.plugins.eventlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.api.store.Storage;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A line of {@code events.jsonl} as any program may have written it: a call, or the outcome of one. */
record LoggedLine(
        @Nullable String type,
        @Nullable String ts,
        @Nullable String sessionId,
        @Nullable String projectDir,
        @Nullable String tool,
        @Nullable String command,
        @Nullable String manifestKey,
        @Nullable String manifestVersion,
        @Nullable String toolUseId,
        @Nullable String outputPreview,
        @Nullable String exitCodeHint,
        @Nullable String exitCode,
        @Nullable String status,
        @Nullable String outputId) {
    private static final int TITLE_CHARS = 500;
    private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[T ]([\\d:.]+) ?(Z|[+-][\\d:]+)?");

    boolean isOutcome() {
        return "output".equalsIgnoreCase(type);
    }

    /** The key that a call shares with its outcome: its tool-use id, or else its session and command. */
    String pairKey() {
        return digest(sessionId + "\n" + (hasToolUseId() ? toolUseId : title()));
    }

    /** An id that depends only on the line, so that reading a file again makes no duplicates. */
    String documentId() {
        return "e"
                + digest(
                        ts == null && hasToolUseId()
                                ? pairKey()
                                : time().map(Instant::toString).orElse(String.valueOf(ts)) + "\n" + sessionId + "\n"
                                        + command);
    }

    ToolCall call() {
        return ToolCall.shell(requireNonNullElse(command, ""));
    }

    boolean lostText() {
        return requireNonNullElse(command, "").contains(Storage.FORGOTTEN);
    }

    boolean hasToolUseId() {
        return toolUseId != null && !toolUseId.isEmpty();
    }

    /**
     * The document for this line alone.
     *
     * @param mask applied before the command is shortened to a title
     * @param now stands in for a time that cannot be read
     */
    Document document(UnaryOperator<String> mask, Instant now) {
        String text = mask.apply(requireNonNullElse(command, ""));
        var fields = new HashMap<String, String>();
        put(fields, Document.SESSION_ID, sessionId);
        put(fields, "tool", tool);
        put(fields, "manifest_key", manifestKey);
        put(fields, "manifest_version", manifestVersion);
        return new Document(
                documentId(),
                EventLogPlugin.COLLECTION,
                shorten(text),
                text,
                time().orElse(now),
                requireNonNullElse(projectDir, ""),
                fields,
                "",
                tool == null ? Set.of() : Set.of(Facet.tool(tool)));
    }

    /** The call's document with this outcome. Only kcp's own lines have a real exit code; others guess. */
    Document addTo(Document call) {
        var fields = new HashMap<>(call.fields());
        put(fields, "status", status);
        put(fields, exitCode != null ? "exit_code" : "exit_code_hint", exitCodeHint);
        put(fields, "output_id", outputId);
        put(fields, "output_preview", call.fields().getOrDefault("output_preview", outputPreview));
        String preview = outputPreview == null
                        || outputPreview.isEmpty()
                        || call.fields().containsKey("output_preview")
                ? ""
                : "\n" + outputPreview;
        return new Document(
                call.id(),
                call.collection(),
                call.title(),
                call.text() + preview,
                call.time(),
                call.project(),
                fields,
                "",
                call.facets());
    }

    private String title() {
        return shorten(requireNonNullElse(command, ""));
    }

    /** Takes ISO 8601 as programs really write it: also with a space for the T, and an offset without a colon, or none. */
    private Optional<Instant> time() {
        Matcher parts = TIME.matcher(requireNonNullElse(ts, ""));
        try {
            return parts.matches()
                    ? Optional.of(LocalDateTime.parse(parts.group(1) + "T" + parts.group(2))
                            .toInstant(ZoneOffset.of(requireNonNullElse(parts.group(3), "Z"))))
                    : Optional.empty();
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }

    private static String shorten(String text) {
        return text.substring(0, Math.min(text.length(), TITLE_CHARS));
    }

    private static void put(Map<String, String> fields, String name, @Nullable String value) {
        if (value != null) {
            fields.put(name, value);
        }
    }

    private static String digest(String text) {
        return HexFormat.of()
                .toHexDigits(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getLeastSignificantBits())
                .substring(2);
    }
}
