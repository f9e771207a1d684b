package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.hook.Session;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Origin;
import dev.kcp.plugins.claudecode.hook.OutputFiles;
import dev.kcp.plugins.claudecode.hook.Payload;
import dev.kcp.plugins.claudecode.hook.Trap;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes, from a transcript's messages, the hooks that the client would have sent. */
final class RecordedHooks {
    private static final int MAX_OPEN_CALLS = 1_000;
    private static final String REMINDER = "<system-reminder>";
    private static final String REMINDER_END = "</system-reminder>";
    private static final Pattern LINE_NUMBER = Pattern.compile("(?m)^ *+\\d++[→\\t]");

    private final Recordings.Player player;
    private final boolean trap;
    private final SessionSize size = new SessionSize();
    private final SequencedMap<String, JsonValue> calls = new LinkedHashMap<>();
    private boolean started;

    /** Takes whether failing commands are shortened. */
    RecordedHooks(Recordings.Player player, boolean trap) {
        this.player = player;
        this.trap = trap;
    }

    void play(JsonValue record) {
        var origin = new Origin(
                record.get("sessionId").text(),
                Transcripts.agentOf(record),
                record.get("cwd").text(),
                "",
                "",
                timeOf(record));
        player.begin(origin, record.get("uuid").text()).ifPresent(session -> play(session, record));
    }

    long tokens() {
        return size.tokens();
    }

    private void play(Session session, JsonValue record) {
        if (!started && session.agentId() == null) {
            raise(session, event("SessionStart").with("source", "startup"));
        }
        started = true;
        size.add(record);
        JsonValue content = record.get("message").get("content");
        if (record.get("isCompactSummary").isTrue()) {
            raise(session, event("SessionStart").with("source", "compact"));
        } else if (record.get("type").text().equals("user")
                && !record.get("isMeta").isTrue()
                && !Transcripts.textOf(content).isBlank()) {
            raise(session, event("UserPromptSubmit").with("prompt", Transcripts.textOf(content)));
        }
        for (JsonValue block : content.items()) {
            switch (block.get("type").text()) {
                case "tool_use" -> begin(session, block);
                case "tool_result" -> end(session, block, record.get("toolUseResult"));
                default -> {
                    // Words are no business of the hooks.
                }
            }
        }
    }

    private void begin(Session session, JsonValue call) {
        calls.put(call.get("id").text(), call);
        if (calls.size() > MAX_OPEN_CALLS) {
            calls.pollFirstEntry();
        }
        JsonValue input = call.get("input");
        player.edited(
                input.get("file_path").text(),
                Stream.concat(Stream.of(input), input.get("edits").items().stream())
                        .flatMap(edit -> edit.get("old_string").string().stream())
                        .toList());
        raise(session, about("PreToolUse", call));
    }

    private void end(Session session, JsonValue result, JsonValue response) {
        JsonValue call = calls.remove(result.get("tool_use_id").text());
        if (call == null) {
            return;
        }
        String tool = call.get("name").text();
        String seen = withoutReminders(Transcripts.textOf(result.get("content")));
        if (result.get("is_error").isTrue()) {
            // Older clients do not name the exit code.
            String error = tool.equals("Bash") && !seen.startsWith("Exit code ") ? "Exit code 1\n" + seen : seen;
            raise(session, trapped(session, about("PostToolUseFailure", call).with("error", error)));
        } else {
            raise(session, about("PostToolUse", call).with("tool_response", response(tool, seen, response)));
        }
    }

    /** A failure's payload, with what the trap would have left of its output. */
    private JsonValue trapped(Session session, JsonValue json) {
        var payload = new Payload(json);
        Payload.Failure failure = payload.failure();
        Integer exitCode = failure.exitCode();
        if (!trap || exitCode == null || json.get("error").text().length() <= Trap.MIN_CHARS) {
            return json;
        }
        return player.play(Trap.hook(session, new Hook.Output(payload.call(), failure.text(), exitCode)))
                .map(cut -> json.with("error", "Exit code " + exitCode + "\n" + cut))
                .orElse(json);
    }

    /** Takes the text that the model saw, and the tool's own response, which not every record has. */
    private static JsonValue response(String tool, String seen, JsonValue recorded) {
        return switch (tool) {
            // Older clients keep the two streams apart. Where only a preview was shown, the whole may be gone by now.
            case "Bash" ->
                Files.isRegularFile(Path.of(
                                recorded.get("persistedOutputPath").text().replace('\0', ' ')))
                        ? recorded
                        : recorded.with("stdout", seen).without("persistedOutputPath");
            case "Read" ->
                recorded.isObject()
                        ? recorded
                        : recorded.with(
                                "file",
                                Map.of("content", LINE_NUMBER.matcher(seen).replaceAll("")));
            case "Grep" -> recorded.with("content", seen);
            case "WebFetch" -> recorded.with("result", seen);
            default -> new JsonValue(seen);
        };
    }

    private void raise(Session session, JsonValue payload) {
        var _ = player.play(new Payload(payload).toHook(session, OutputFiles.ANYWHERE));
    }

    private static JsonValue event(String name) {
        return JsonValue.EMPTY_OBJECT.with("hook_event_name", name);
    }

    private static JsonValue about(String event, JsonValue call) {
        return event(event)
                .with("tool_name", call.get("name"))
                .with("tool_use_id", call.get("id"))
                .with("tool_input", call.get("input"));
    }

    /** The client adds these to a result, and no hook sees them. */
    private static String withoutReminders(String text) {
        int start = text.indexOf(REMINDER);
        return start >= 0 && text.stripTrailing().endsWith(REMINDER_END)
                ? text.substring(0, start).stripTrailing()
                : text;
    }

    private static @Nullable Instant timeOf(JsonValue record) {
        try {
            return Instant.parse(record.get("timestamp").text());
        } catch (DateTimeParseException _) {
            return null;
        }
    }
}
