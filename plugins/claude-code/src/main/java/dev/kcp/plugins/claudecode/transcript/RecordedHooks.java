package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Origin;
import dev.kcp.plugins.claudecode.client.PinnedResults;
import dev.kcp.plugins.claudecode.client.ToolNames;
import dev.kcp.plugins.claudecode.hook.OutputFiles;
import dev.kcp.plugins.claudecode.hook.Payload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes, from a transcript's messages, the hooks that the client would have sent. */
final class RecordedHooks {
    private static final int MAX_OPEN_CALLS = 1_000;
    private static final String REMINDER = "<system-reminder>";
    private static final String REMINDER_END = "</system-reminder>";
    private static final Pattern LINE_NUMBER = Pattern.compile("(?m)^ *+\\d++[→\\t]");

    private final Recordings.Player player;
    private final boolean shortenFailures;
    private final SessionSize size = new SessionSize();
    private final SequencedMap<String, Block.ToolUse> calls = new LinkedHashMap<>();
    private boolean started;

    /** Whether a compaction has come, and the next message is yet to show whether it was a summary or a fold. */
    private boolean isCompacted;

    RecordedHooks(Recordings.Player player, boolean shortenFailures) {
        this.player = player;
        this.shortenFailures = shortenFailures;
    }

    void play(TranscriptRecord record) {
        isCompacted |= record.type() == TranscriptRecord.Type.COMPACTION;
        if (!record.type().isMessage()) {
            return;
        }
        var origin = new Origin(record.sessionId(), record.context(), record.folder(), "", "", record.time());
        player.begin(origin, record.uuid()).ifPresent(session -> play(session, origin, record));
        isCompacted = false;
    }

    long tokens() {
        return size.tokens();
    }

    private void play(Session session, Origin origin, TranscriptRecord record) {
        if (!started && session.agentId() == null) {
            raise(session, event("SessionStart").with("source", "startup"));
        }
        started = true;
        size.add(record);
        if (isCompacted && record.type() != TranscriptRecord.Type.SUMMARY) {
            player.folded();
        }
        TranscriptRecord.Usage usage = record.message().usage();
        if (usage != null && record.type() == TranscriptRecord.Type.ASSISTANT) {
            player.requested(usage.toEntry(origin, record.message().id()));
        }
        String text = record.message().text();
        if (record.type() == TranscriptRecord.Type.SUMMARY) {
            raise(session, event("SessionStart").with("source", "compact"));
        } else if (record.type() == TranscriptRecord.Type.USER && !text.isBlank()) {
            raise(session, event("UserPromptSubmit").with("prompt", text));
        }
        if (!text.isBlank()) {
            player.said(text, record.type() == TranscriptRecord.Type.ASSISTANT);
        }
        for (Block block : record.message().content()) {
            if (block instanceof Block.ToolUse call) {
                begin(session, call);
            } else if (block instanceof Block.ToolResult result) {
                end(session, result, record.toolResponse());
            }
        }
    }

    private void begin(Session session, Block.ToolUse call) {
        calls.put(call.id(), call);
        if (calls.size() > MAX_OPEN_CALLS) {
            calls.pollFirstEntry();
        }
        JsonValue input = call.input();
        player.edited(
                input.get("file_path").text(),
                Stream.concat(Stream.of(input), input.get("edits").items().stream())
                        .flatMap(edit -> edit.get("old_string").string().stream())
                        .toList());
        raise(session, about("PreToolUse", call));
    }

    private void end(Session session, Block.ToolResult result, JsonValue response) {
        Block.ToolUse call = calls.remove(result.callId());
        if (call == null) {
            return;
        }
        String tool = call.name();
        String seen = withoutReminders(result.text());
        if (result.failed()) {
            // Older clients do not name the exit code.
            String error = tool.equals("Bash") && !seen.startsWith("Exit code ") ? "Exit code 1\n" + seen : seen;
            fail(session, new Payload(about("PostToolUseFailure", call).with("error", error)));
        } else {
            raise(session, about("PostToolUse", call).with("tool_response", response(tool, seen, response)));
        }
        ToolCall made = ToolNames.call(call.id(), tool, call.input());
        player.returned(new Fold.Result(made, seen, result.failed(), PinnedResults.isPinned(made, seen)));
    }

    /** A failure is played as the mod relays it, so it can be replaced. */
    private void fail(Session session, Payload payload) {
        Hook hook = payload.afterFailure(session, null);
        Hook.Output output = shortenFailures ? payload.failure().output(payload.call(), null) : hook.output();
        var _ = player.play(new Hook(hook.name(), session, hook.event(), output, hook.maxContext(), hook.replier()));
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

    private static JsonValue about(String event, Block.ToolUse call) {
        return event(event)
                .with("tool_name", call.name())
                .with("tool_use_id", call.id())
                .with("tool_input", call.input());
    }

    /** The client adds these to a result, and no hook sees them. */
    private static String withoutReminders(String text) {
        int start = text.indexOf(REMINDER);
        return start >= 0 && text.stripTrailing().endsWith(REMINDER_END)
                ? text.substring(0, start).stripTrailing()
                : text;
    }
}
