package dev.kcp.plugins.codex.transcript;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.plugins.codex.client.Content;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells what the user and the agents said from what the client put in. */
public final class Messages {
    /** Older versions do not label the blocks of a message, so these are known by how they begin. */
    private static final Pattern INJECTED = Pattern.compile(
            "\\s*(?:</?(?:environment_context|user_instructions|permissions|turn_aborted|skill|hook_prompt|user_action|image"
                    + "|user_shell_command|goal_context|codex_internal_context|recommended_plugins)[ >]|# AGENTS\\.md instructions)");

    private static final Pattern IDE_CONTEXT = Pattern.compile("(?ms)\\A\\s*#.*?^## My request for Codex:\\s*");
    private static final Pattern ENVELOPE = Pattern.compile("(?ms)\\AMessage Type: (\\w+)$.*?^Payload:\\s*");
    private static final String NOTIFICATION = "<subagent_notification>";

    private Messages() {}

    /** The user's own words, without the open files and selection that an IDE puts before them. */
    public static String request(String prompt) {
        return IDE_CONTEXT.matcher(prompt).replaceFirst("");
    }

    /** The context that hooks add has the role {@code developer}, as the client's instructions do. */
    static List<Entry> said(Origin origin, String id, JsonValue message) {
        return switch (message.get("role").text()) {
            case "user" -> fromUser(origin, id, message);
            case "assistant" -> List.of(new Entry.Answer(origin, id, Content.text(message.get("content"))));
            default -> List.of();
        };
    }

    /** A task is the prompt of its subagent. Any other message, such as a subagent's answer, is a note. */
    static List<Entry> betweenAgents(Origin origin, String id, JsonValue message) {
        String text = Content.text(message.get("content"));
        Matcher envelope = ENVELOPE.matcher(text);
        boolean wrapped = envelope.lookingAt();
        String words = wrapped ? text.substring(envelope.end()) : text;
        if (words.isBlank()) {
            return List.of();
        }
        return List.of(
                wrapped
                                && envelope.group(1).equals("NEW_TASK")
                                && !origin.agent().isEmpty()
                        ? new Entry.Prompt(origin, id, words)
                        : new Entry.Note(origin, id, words));
    }

    private static List<Entry> fromUser(Origin origin, String id, JsonValue message) {
        String all = Content.text(message.get("content"));
        if (all.startsWith(NOTIFICATION)) {
            return List.of(new Entry.Note(origin, id, all));
        }
        List<JsonValue> blocks = message.get("content").items();
        List<JsonValue> kinds = message.get("internal_chat_message_metadata_passthrough")
                .get("content_item_kinds")
                .items();
        var words = new StringJoiner("\n");
        for (int i = 0; i < blocks.size(); i++) {
            String kind = i < kinds.size() ? kinds.get(i).text() : "unknown";
            String text = blocks.get(i).get("text").text();
            if ((kind.startsWith("user.") || kind.equals("unknown"))
                    && !text.isBlank()
                    && !INJECTED.matcher(text).lookingAt()) {
                words.add(request(text));
            }
        }
        return words.length() == 0 ? List.of() : List.of(new Entry.Prompt(origin, id, words.toString()));
    }
}
