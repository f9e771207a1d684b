package dev.kcp.plugins.codex.transcript;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.plugins.codex.client.Content;
import dev.kcp.plugins.codex.client.Patch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the client's own record of a call that has ended. Of a call that a script made, there is no other. */
final class CompletedItems {
    /** A call and how it ended. */
    record Completed(Entry.Call call, Entry.Result result) {}

    private CompletedItems() {}

    /** Empty if the item is no call. */
    static Optional<Completed> read(Origin origin, JsonValue item) {
        String id = item.get("id").text();
        return switch (item.get("type").text()) {
            case "CommandExecution" -> Optional.of(command(origin, id, item));
            case "FileChange" -> Optional.of(edit(origin, id, item));
            case "McpToolCall" -> Optional.of(mcp(origin, id, item));
            default -> Optional.empty();
        };
    }

    static Completed command(Origin origin, String id, JsonValue item) {
        String output = item.get("aggregated_output").text();
        return new Completed(
                Entry.Call.of(origin, id, "exec_command", item.fields()),
                item.has("exit_code")
                        ? new CallOutput(output, (int) item.get("exit_code").number(), "").asResult(origin, id)
                        : new Entry.Result(origin, id, output, !isCompleted(item)));
    }

    private static Completed edit(Origin origin, String id, JsonValue item) {
        List<Map.Entry<String, Object>> changes = item.get("changes").fields().entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .toList();
        List<String> files = changes.stream()
                .flatMap(change -> Stream.concat(
                        Stream.of(change.getKey()),
                        new JsonValue(change.getValue()).get("move_path").string().stream()))
                .toList();
        String text = changes.stream()
                .map(change -> change.getKey() + "\n" + difference(new JsonValue(change.getValue())))
                .collect(joining("\n"));
        return new Completed(
                new Entry.Call(origin, id, Patch.TOOL, Entry.Effect.EDITS, text, files),
                new Entry.Result(
                        origin,
                        id,
                        item.get("stdout").text() + item.get("stderr").text(),
                        !isCompleted(item)));
    }

    private static String difference(JsonValue change) {
        return change.get("type").text().equals("add")
                ? change.get("content").text()
                : change.get("unified_diff").text();
    }

    private static Completed mcp(Origin origin, String id, JsonValue item) {
        String tool =
                "mcp__" + item.get("server").text() + "__" + item.get("tool").text();
        return new Completed(
                Entry.Call.of(origin, id, tool, item.get("arguments").fields()),
                new Entry.Result(
                        origin,
                        id,
                        item.get("error").get("message").string().orElseGet(() -> Content.text(item.get("result"))),
                        !isCompleted(item) || item.get("result").get("isError").isTrue()));
    }

    private static boolean isCompleted(JsonValue item) {
        return item.get("status").text().equals("completed");
    }
}
