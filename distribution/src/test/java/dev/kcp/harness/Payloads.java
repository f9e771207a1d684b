package dev.kcp.harness;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Hook payloads, made from ones that the real client sent, and output to put in them. */
public final class Payloads {
    public static final ObjectMapper JSON = new ObjectMapper();
    public static final String ERROR = "[ERROR] Basket.java:12 cannot find symbol";

    private static final Pattern ID = Pattern.compile("kcp show (\\w+)");

    private Payloads() {}

    public static ObjectNode captured(String name) throws IOException {
        try (InputStream in = Payloads.class.getResourceAsStream("/payloads/" + name + ".json")) {
            return (ObjectNode) JSON.readTree(in);
        }
    }

    public static ObjectNode before(Path folder, String command) throws IOException {
        return bash("PreToolUse-Bash", folder, command);
    }

    public static ObjectNode success(Path folder, String command, String output) throws IOException {
        ObjectNode payload = bash("PostToolUse-Bash", folder, command);
        payload.withObjectProperty("tool_response").put("stdout", output);
        return payload;
    }

    public static ObjectNode failure(Path folder, String command, int exitCode, String output) throws IOException {
        return bash("PostToolUseFailure-Bash", folder, command).put("error", "Exit code " + exitCode + "\n" + output);
    }

    /** A failure as the mod relays it to {@code kcp hook}. From then on, kcp leaves that session's results to the mod. */
    public static ObjectNode relayedFailure(Path folder, String command, int exitCode, String output)
            throws IOException {
        ObjectNode payload = failure(folder, command, exitCode, output);
        payload.set("text", payload.get("error"));
        return payload.retain("session_id", "transcript_path", "cwd", "tool_name", "tool_input", "tool_use_id", "text")
                .put("hook_event_name", "ModResult")
                .put("is_error", true);
    }

    /** What the client keeps of a failing command's output. */
    public static String clientCut(String output) {
        int read = Math.min(output.length(), 30_000);
        return read <= 10_000
                ? output
                : output.substring(0, 5_000) + "\n\n... [" + (read - 10_000) + " characters truncated] ...\n\n"
                        + output.substring(read - 5_000, read);
    }

    /** The log of a noisy build. */
    public static String build(int lines) {
        return IntStream.rangeClosed(1, lines)
                .mapToObj(n -> "[INFO] compiling unit " + n + "\n")
                .collect(joining());
    }

    /** The id that a cut names. */
    public static String idIn(String shown) {
        Matcher id = ID.matcher(shown);
        assertThat(id.find()).as("an id in: %s", shown).isTrue();
        return id.group(1);
    }

    private static ObjectNode bash(String name, Path folder, String command) throws IOException {
        ObjectNode payload = captured(name)
                .put("cwd", folder.toString())
                .put("tool_use_id", "toolu_" + Integer.toHexString(command.hashCode()));
        payload.putObject("tool_input").put("command", command);
        return payload;
    }
}
