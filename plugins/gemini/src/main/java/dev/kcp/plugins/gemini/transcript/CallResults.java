package dev.kcp.plugins.gemini.transcript;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.plugins.gemini.client.Content;
import dev.kcp.plugins.gemini.client.Names;
import dev.kcp.plugins.gemini.client.ShellResult;
import java.util.List;
import java.util.Optional;

/** Reads the result of a recorded tool call. */
final class CallResults {
    private CallResults() {}

    /** Empty while the call has not ended. */
    static Optional<Entry> of(Origin origin, String id, JsonValue call) {
        if (!call.has("result")) {
            return Optional.empty();
        }
        List<JsonValue> all = Content.parts(call.get("result"));
        // After a patch, each call of a reply has the results of all.
        List<JsonValue> own = all.stream()
                .filter(part -> response(part).get("id").text().equals(id))
                .toList();
        List<JsonValue> parts = own.isEmpty() ? all : own;
        String text = parts.stream().map(CallResults::text).collect(joining("\n"));
        boolean failed = call.get("status").text().matches("error|cancelled")
                || parts.stream()
                        .anyMatch(part -> response(part).get("response").has("error"));
        boolean isShell = call.get("name").text().equals(Names.SHELL)
                || parts.stream()
                        .anyMatch(part -> response(part).get("name").text().equals(Names.SHELL));
        if (!isShell) {
            return Optional.of(new Entry.Result(origin, id, text, failed));
        }
        ShellResult shell = ShellResult.parse(text, call.get("resultDisplay").text());
        Integer code = shell.exitCode();
        return Optional.of(
                code != null && code != 0
                        ? Entry.Result.ofCommand(origin, id, shell.output(), code)
                        : new Entry.Result(origin, id, shell.output(), failed || shell.failed()));
    }

    private static JsonValue response(JsonValue part) {
        return part.get("functionResponse");
    }

    private static String text(JsonValue part) {
        JsonValue response = response(part).get("response");
        if (!response.isObject()) {
            return Content.output(Content.text(part));
        }
        return response.fields().entrySet().stream()
                // Any other field keeps its name, by which a secret is recognised.
                .map(field -> (field.getKey().matches("output|error|content") ? "" : field.getKey() + ": ")
                        + Content.output(field.getValue().toString()))
                .collect(joining("\n"));
    }
}
