package dev.kcp.plugins.gemini.transcript;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.gemini.client.Content;
import dev.kcp.support.Timestamps;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses one chat: a head, and then a line for each message or change. An older chat is a head with all its messages.
 *
 * <p>A message is written again whenever it grows, and entries that repeat an id count once. For the same reason, what was
 * said stays when a {@code $patch} shortens or removes it, as the client does to make room in its context.
 */
final class ChatParser implements TranscriptReader.Parser {
    /** What the client has the model say after a summary. Copies of the latest turns follow, under new ids. */
    private static final String AFTER_SUMMARY = "Got it. Thanks for the additional context!";

    private final JsonValue.Parser json;
    private final ChatFile file;
    private String session = "";
    private String agent = "";
    private String folder = "";
    private @Nullable String rewoundTo;
    private boolean inCopies;
    private int overlap;

    ChatParser(JsonValue.Parser json, ChatFile file) {
        this.json = json;
        this.file = file;
    }

    @Override
    public List<Entry> parse(String line) {
        JsonValue record = json.parse(line);
        var entries = new ArrayList<Entry>();
        if (record.has("type")) {
            addMessage(record, entries);
        } else {
            addChange(record, entries);
        }
        overlap = rewoundTo != null || inCopies ? overlap + 1 : 0;
        return entries;
    }

    @Override
    public int overlap() {
        return overlap;
    }

    private void addChange(JsonValue record, List<Entry> entries) {
        if (record.has("sessionId")) {
            String id = record.get("sessionId").text();
            session = file.parentSession().orElse(id);
            agent = file.parentSession().isPresent() ? id : "";
            folder = file.project(record);
            record.get("messages").items().forEach(message -> {
                inCopies = false;
                addMessage(message, entries);
            });
        } else if (record.has("$rewindTo")) {
            rewoundTo = record.get("$rewindTo").text();
        } else if (record.has("$patch")) {
            JsonValue patch = record.get("$patch");
            addPatch(patch, entries);
            patch.get("updates").items().forEach(update -> addPatch(update, entries));
        } else {
            record.get("$set").get("messages").items().forEach(message -> addMessage(message, entries));
        }
        inCopies = false;
    }

    /** A patch may bring the only result of a call that was cut short. */
    private void addPatch(JsonValue patch, List<Entry> entries) {
        for (JsonValue call : patch.get("toolCalls").items()) {
            CallResults.of(origin(patch), call.get("id").text(), call).ifPresent(entries::add);
        }
    }

    private void addMessage(JsonValue message, List<Entry> entries) {
        if (inCopies) {
            return;
        }
        String text = Content.text(message.get("content"));
        String id = message.get("id")
                .string()
                .orElseGet(() -> message.get("timestamp").text() + "/" + text.hashCode());
        switch (message.get("type").text()) {
            case "user" -> addPrompt(message, id, entries);
            case "gemini" -> {
                inCopies = text.equals(AFTER_SUMMARY) && !message.has("model");
                if (!inCopies) {
                    addReply(message, id, text, entries);
                }
            }
            default -> {
                // The client's notices to the user are no part of the conversation.
            }
        }
    }

    private void addPrompt(JsonValue message, String id, List<Entry> entries) {
        // The content also has the files that the prompt names with "@".
        String text = Content.prompt(message.get(message.has("displayContent") ? "displayContent" : "content"));
        if (text.isEmpty()) {
            return;
        }
        Origin origin = origin(message);
        if (text.contains("<state_snapshot>") && text.contains("</state_snapshot>")) {
            entries.add(new Entry.Note(origin, id, text));
            return;
        }
        String parent = rewoundTo == null ? null : placeBefore(rewoundTo);
        rewoundTo = null;
        entries.add(new Entry.Prompt(origin, id, text));
        entries.add(new Entry.Link(origin, placeBefore(id), parent));
        entries.add(new Entry.Link(origin, id, parent));
    }

    /** A rewind names the first prompt that it drops. A link for the place before each spares reading the chat from its start. */
    private static String placeBefore(String prompt) {
        return "before/" + prompt;
    }

    private void addReply(JsonValue message, String id, String text, List<Entry> entries) {
        Origin origin = origin(message);
        if (!text.isBlank()) {
            entries.add(new Entry.Answer(origin, id, text));
        }
        List<JsonValue> calls = message.get("toolCalls").items();
        for (int at = 0; at < calls.size(); at++) {
            JsonValue call = calls.get(at);
            String callId = call.get("id").string().orElse(id + "/" + at);
            entries.add(Entry.Call.of(
                    origin, callId, call.get("name").text(), call.get("args").fields()));
            CallResults.of(origin, callId, call).ifPresent(entries::add);
        }
        JsonValue tokens = message.get("tokens");
        if (tokens.isObject()) {
            long cached = tokens.get("cached").number();
            entries.add(new Entry.Usage(
                    origin,
                    session + id,
                    tokens.get("input").number() - cached,
                    tokens.get("output").number() + tokens.get("thoughts").number(),
                    cached,
                    0));
        }
    }

    private Origin origin(JsonValue message) {
        return new Origin(
                session,
                agent,
                folder,
                "",
                message.get("model").text(),
                Timestamps.parse(message.get("timestamp").text()));
    }
}
