package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import java.util.List;
import java.util.regex.Pattern;

/** Tells what a person typed from what Claude Code wraps around it in a user's record. */
final class UserInput {
    private static final List<String> WRAPPERS = List.of(
            "system-reminder",
            "ide_opened_file",
            "ide_selection",
            "ide_diagnostics",
            "local-command-stdout",
            "local-command-stderr",
            "local-command-caveat",
            "user-prompt-submit-hook");

    private static final Pattern NOTIFICATION = Pattern.compile("\\s*+<(?:task|bash|agent)-notification>");

    private UserInput() {}

    /** Takes the id of the record before, since that is the call of a command that the user ran with {@code !}. */
    static List<Entry> entries(Origin origin, String id, String parentId, String recorded) {
        String text = recorded;
        for (String tag : recorded.indexOf('<') < 0 ? List.<String>of() : WRAPPERS) {
            text = without(tag, text);
        }
        text = text.strip();
        if (text.isEmpty() || text.startsWith("[Request interrupted by user")) {
            return List.of();
        }
        if (text.startsWith("<bash-input>")) {
            return List.of(
                    new Entry.Call(origin, id, "Bash", Entry.Effect.RUNS, inside("bash-input", text), List.of()));
        }
        if (text.startsWith("<bash-stdout>")) {
            return List.of(new Entry.Result(
                    origin,
                    parentId,
                    (inside("bash-stdout", text) + "\n" + inside("bash-stderr", text)).strip(),
                    false));
        }
        if (text.startsWith("<command-")) {
            // The client's own commands, such as /clear, begin with their name. Those for the model begin with a
            // message.
            return text.startsWith("<command-name>")
                            && inside("command-args", text).isEmpty()
                    ? List.of()
                    : List.of(new Entry.Prompt(
                            origin, id, (inside("command-name", text) + " " + inside("command-args", text)).strip()));
        }
        return List.of(isNotification(text) ? new Entry.Note(origin, id, text) : new Entry.Prompt(origin, id, text));
    }

    /** Whether the client wrote it, to say that a background task has ended. */
    static boolean isNotification(String prompt) {
        return NOTIFICATION.matcher(prompt).lookingAt();
    }

    /** The text without any whole element of that name. */
    static String without(String tag, String text) {
        String open = "<" + tag + ">";
        String close = "</" + tag + ">";
        var kept = new StringBuilder();
        int copied = 0;
        for (int start = text.indexOf(open);
                start >= 0 && text.indexOf(close, start) >= 0;
                start = text.indexOf(open, copied)) {
            kept.append(text, copied, start);
            copied = text.indexOf(close, start) + close.length();
        }
        return copied == 0 ? text : kept.append(text, copied, text.length()).toString();
    }

    private static String inside(String tag, String text) {
        int start = text.indexOf("<" + tag + ">");
        int end = text.lastIndexOf("</" + tag + ">");
        return start < 0 || end < start
                ? ""
                : text.substring(start + tag.length() + 2, end).strip();
    }
}
