package dev.kcp.plugins.codex.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.api.json.JsonValue;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds how a command ended, which no hook is told. The client writes that to the rollout before it runs the hook. */
record RolloutTail(JsonValue.Parser json) {
    private static final int MIN_BYTES = 64 << 10;
    private static final int MAX_BYTES = 4 << 20;

    /** The completed item of that call; empty if the end of the file has none with an exit code. */
    Optional<JsonValue> command(Path rollout, String callId) {
        if (callId.isEmpty()
                || !String.valueOf(rollout.getFileName()).startsWith("rollout-")
                || !Files.isRegularFile(rollout)) {
            return Optional.empty();
        }
        try (var file = new RandomAccessFile(rollout.toFile(), "r")) {
            long size = file.length();
            for (int window = MIN_BYTES; ; window *= 8) {
                var tail = new byte[(int) Math.min(window, size)];
                file.seek(size - tail.length);
                file.readFully(tail);
                Optional<JsonValue> found = new String(tail, UTF_8)
                        .lines()
                        .filter(line -> line.contains(callId) && line.contains("exit_code"))
                        .map(this::item)
                        .filter(item -> item.has("exit_code")
                                && (item.get("id").text().equals(callId)
                                        || item.get("call_id").text().equals(callId)))
                        .findFirst();
                if (found.isPresent() || window >= Math.min(size, MAX_BYTES)) {
                    return found;
                }
            }
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** The first line of the tail, and one that is being written, are not whole. */
    private JsonValue item(String line) {
        try {
            JsonValue event = json.parse(line).get("payload");
            return event.has("item") ? event.get("item") : event;
        } catch (JsonSyntaxException _) {
            return JsonValue.NULL;
        }
    }
}
