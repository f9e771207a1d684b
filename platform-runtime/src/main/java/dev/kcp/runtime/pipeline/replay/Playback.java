package dev.kcp.runtime.pipeline.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.hook.Session;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.pipeline.DryRun;
import dev.kcp.runtime.pipeline.Footer;
import dev.kcp.runtime.pipeline.savings.Effect;
import dev.kcp.runtime.pipeline.savings.SessionSize;
import dev.kcp.runtime.pipeline.savings.Transcripts;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Plays one transcript to the stages, record by record. */
final class Playback {
    private static final int MAX_OPEN_CALLS = 1_000;

    private final DryRun rehearsal;
    private final Totals totals;
    private final String id = Session.REPLAY + UUID.randomUUID();
    private final SessionSize size = new SessionSize();
    private final ReadBacks readBacks = new ReadBacks();
    private final SequencedMap<String, JsonNode> calls = new LinkedHashMap<>();
    private @Nullable Session last;
    private String recordedId = "";

    Playback(DryRun rehearsal, Totals totals) {
        this.rehearsal = rehearsal;
        this.totals = totals;
    }

    void play(JsonNode record) {
        String folder = record.path("cwd").asText("");
        String sessionId = record.path("sessionId").asText(id);
        if (!Transcripts.isMessage(record)
                || !totals.takes(sessionId, folder, record.path("uuid").asText(""))) {
            return;
        }
        String agent = Transcripts.agentOf(record);
        var session = new Session(
                id,
                agent.isEmpty() ? null : agent,
                Path.of(folder.startsWith("/") ? folder.replace('\0', ' ') : "/"),
                null);
        if (last == null) {
            recordedId = sessionId;
            if (agent.isEmpty()) {
                totals.chargeStart(recordedId, session);
                raise(session, Payloads.event("SessionStart").put("source", "startup"));
            }
        }
        last = session;
        size.add(record);
        try {
            rehearsal.setTime(Instant.parse(record.path("timestamp").asText()));
        } catch (DateTimeParseException _) {
            // The record counts as made with the one before it.
        }
        JsonNode content = record.path("message").path("content");
        if (record.path("isCompactSummary").asBoolean()) {
            raise(session, Payloads.event("SessionStart").put("source", "compact"));
        } else if (record.path("type").asText().equals("user")
                && !record.path("isMeta").asBoolean()
                && !Transcripts.textOf(content).isBlank()) {
            raise(session, Payloads.event("UserPromptSubmit").put("prompt", Transcripts.textOf(content)));
        }
        for (JsonNode block : content) {
            switch (block.path("type").asText()) {
                case "tool_use" -> begin(session, block);
                case "tool_result" -> end(session, block, record.path("toolUseResult"));
                default -> {
                    // Words are no business of the hooks.
                }
            }
        }
    }

    /** Lets the stages forget the session. */
    void finish() {
        if (last != null) {
            raise(last, Payloads.event("SessionEnd"));
            totals.addSize(recordedId, size.tokens());
        }
    }

    private void begin(Session session, JsonNode call) {
        calls.put(call.path("id").asText(), call);
        if (calls.size() > MAX_OPEN_CALLS) {
            calls.pollFirstEntry();
        }
        readBacks
                .causedBy(call.path("input"))
                .ifPresent(whole ->
                        totals.add(recordedId, Effect.of(session, "Read").readingBack(whole)));
        raise(session, Payloads.of("PreToolUse", call));
    }

    private void end(Session session, JsonNode result, JsonNode response) {
        JsonNode call = calls.remove(result.path("tool_use_id").asText());
        if (call == null) {
            return;
        }
        if (Footer.idIn(Transcripts.textOf(result.path("content"))).isPresent()) {
            totals.noteAlreadyCut();
        }
        ObjectNode payload = Payloads.after(call, result, response);
        String shown = raise(session, payload);
        if (call.path("name").asText().equals("Read")) {
            readBacks.noteRead(
                    call.path("input").path("file_path").asText(),
                    payload.at("/tool_response/file/content").asText(),
                    shown);
        }
    }

    private String raise(Session session, ObjectNode payload) {
        DryRun.Answer answer = rehearsal.answer(session, payload);
        // What was read back in a recorded session belongs to cuts whose saving cannot be seen any more.
        totals.add(recordedId, answer.effect().readingBack(Sample.NONE));
        return answer.shown();
    }
}
