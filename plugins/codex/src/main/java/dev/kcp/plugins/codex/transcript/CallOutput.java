package dev.kcp.plugins.codex.transcript;

import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a call returned, without the lines that the client puts before it.
 *
 * @param exitCode null if it names none
 * @param process the id under which a command runs on; empty if it has ended
 */
record CallOutput(String text, @Nullable Integer exitCode, String process) {
    private static final Pattern HEADING = Pattern.compile(
            "(?:Command: (?s:.*?)\\n)??(?:(?:Chunk ID|Wall time|Original token count|Total output lines): .*\\n"
                    + "|(?:Exit code:|Process exited with code) (?<code>-?\\d{1,9})\\n"
                    + "|Process running with session ID (?<process>\\d+)\\n){1,8}Output:\\n?");

    static CallOutput parse(String output, JsonValue.Parser json) {
        if (output.startsWith("{\"output\":")) {
            return unwrap(output, json);
        }
        Matcher heading = HEADING.matcher(output);
        if (!heading.lookingAt()) {
            return new CallOutput(output, null, "");
        }
        String text = output.substring(heading.end());
        String code = heading.group("code");
        String process = heading.group("process");
        return new CallOutput(text, code == null ? null : Integer.valueOf(code), process == null ? "" : process);
    }

    Entry.Result asResult(Origin origin, String id) {
        return exitCode == null
                ? new Entry.Result(origin, id, text, false)
                : Entry.Result.ofCommand(origin, id, text, exitCode);
    }

    /** Older versions wrap the output in JSON. */
    private static CallOutput unwrap(String output, JsonValue.Parser json) {
        try {
            JsonValue wrapped = json.parse(output);
            JsonValue metadata = wrapped.get("metadata");
            if (metadata.has("exit_code")) {
                return new CallOutput(
                        wrapped.get("output").text(),
                        (int) metadata.get("exit_code").number(),
                        "");
            }
        } catch (JsonSyntaxException _) {
            // A tool's own text may begin in the same way.
        }
        return new CallOutput(output, null, "");
    }
}
