package dev.kcp.plugins.codex.transcript;

import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.plugins.codex.client.Content;
import dev.kcp.plugins.codex.client.Patch;
import dev.kcp.plugins.codex.transcript.CompletedItems.Completed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Gives each call of a rollout once, with one result. A direct call is recorded by the model's request, by what the model
 * got back, and by a completed item, all under one id. A call from a script has only the item.
 */
final class ToolCalls {
    /** A script, or a wait for one, and how many items had been completed before it. */
    private record Script(Entry.Call call, int itemsBefore) {}

    /** A command that outlasted its call, and what it has printed so far. */
    private record Running(String callId, StringBuilder output) {
        private static final int MAX_CHARS = 1 << 20;

        /** Of a command that prints without end, the middle is dropped. */
        void append(String text) {
            output.append(text);
            if (output.length() > MAX_CHARS) {
                output.replace(MAX_CHARS / 4, output.length() - MAX_CHARS / 4, "\n…\n");
            }
        }
    }

    private final JsonValue.Parser json;
    private final Map<String, Entry.Effect> begun = new HashMap<>();
    private final Set<String> ended = new HashSet<>();
    private final Map<String, Script> scripts = new HashMap<>();
    private final Map<String, Running> runningByProcess = new LinkedHashMap<>();
    private final Map<String, Running> polls = new HashMap<>();
    private final Map<String, Integer> exitCodes = new HashMap<>();
    private int items;

    ToolCalls(JsonValue.Parser json) {
        this.json = json;
    }

    List<Entry> read(Origin origin, String id, String type, JsonValue item) {
        return switch (type) {
            case "function_call" -> function(origin, id, item);
            case "custom_tool_call" -> custom(origin, id, item);
            case "local_shell_call" ->
                begin(Entry.Call.of(origin, id, "shell", item.get("action").fields()));
            case "web_search_call" ->
                begin(Entry.Call.of(origin, id, "web_search", item.get("action").fields()));
            case "tool_search_call" ->
                begin(Entry.Call.of(origin, id, "tool_search", arguments(item).fields()));
            case "function_call_output", "custom_tool_call_output" ->
                output(origin, id, Content.text(item.get("output")));
            case "item_completed" ->
                CompletedItems.read(origin, item.get("item"))
                        .map(this::complete)
                        .orElse(List.of());
            case "exec_command_end" -> commandEnd(origin, id, item);
            case "task_complete", "turn_aborted" -> leaveRunning(origin);
            default -> List.of();
        };
    }

    private List<Entry> function(Origin origin, String id, JsonValue item) {
        String namespace = item.get("namespace").text();
        String name = item.get("name").text();
        String tool = namespace.startsWith("mcp__") ? namespace.replaceFirst("__$", "") + "__" + name : name;
        JsonValue arguments = arguments(item);
        Entry.Call call = Entry.Call.of(origin, id, tool, arguments.fields());
        if (tool.equals("wait") && arguments.has("cell_id")) {
            return script(call);
        }
        Running polled = tool.equals("write_stdin")
                ? runningByProcess.get(arguments.get("session_id").text())
                : null;
        if (polled != null) {
            polls.put(id, polled);
            return arguments.get("chars").text().isEmpty() ? List.of() : List.of(call);
        }
        Optional<Patch> patch = tool.equals(Patch.TOOL)
                ? Optional.of(new Patch(arguments.get("input").text(), ""))
                : call.effect() == Entry.Effect.RUNS ? Patch.inCommand(call.text()) : Optional.empty();
        return begin(patch.map(found -> edit(origin, id, found)).orElse(call));
    }

    private List<Entry> custom(Origin origin, String id, JsonValue item) {
        String tool = item.get("name").text();
        String input = item.get("input").text();
        if (tool.equals(Patch.TOOL)) {
            return begin(edit(origin, id, new Patch(input, "")));
        }
        var call = new Entry.Call(origin, id, tool, Entry.Effect.OTHER, input, List.of());
        return tool.equals("exec") ? script(call) : begin(call);
    }

    private List<Entry> script(Entry.Call call) {
        scripts.put(call.id(), new Script(call, items));
        return List.of();
    }

    private List<Entry> output(Origin origin, String id, String text) {
        Script script = scripts.remove(id);
        if (script != null) {
            return endScript(origin, script, text);
        }
        CallOutput output = CallOutput.parse(text, json);
        Running polled = polls.remove(id);
        if (polled != null) {
            polled.append(output.text());
            return output.exitCode() == null
                    ? List.of()
                    : end(new CallOutput(polled.output().toString(), output.exitCode(), "")
                            .asResult(origin, polled.callId()));
        }
        Entry.Effect effect = begun.getOrDefault(id, Entry.Effect.OTHER);
        Integer exitCode = exitCodes.remove(id);
        if (exitCode != null) {
            return end(Entry.Result.ofCommand(origin, id, output.text(), exitCode));
        }
        if (effect == Entry.Effect.RUNS && !output.process().isEmpty()) {
            runningByProcess.put(output.process(), new Running(id, new StringBuilder(output.text())));
            return List.of();
        }
        // A command or a patch without an exit code was refused, aborted or could not start.
        boolean neverRan = effect != Entry.Effect.OTHER
                && output.exitCode() == null
                && !output.text().contains("Success. Updated");
        return end(neverRan ? new Entry.Result(origin, id, output.text(), true) : output.asResult(origin, id));
    }

    /** A script's output repeats that of its calls, so it is kept only if it made none. Of a failed one, the error is kept. */
    private List<Entry> endScript(Origin origin, Script script, String text) {
        boolean failed = text.startsWith("Script failed");
        if (!failed && items > script.itemsBefore()) {
            return List.of();
        }
        String kept = failed ? text.substring(Math.max(0, text.lastIndexOf("Script error:"))) : text;
        return List.of(script.call(), new Entry.Result(origin, script.call().id(), kept, failed));
    }

    /** Older versions may leave the output out of this event. What the model got then follows, unless the command ran on. */
    private List<Entry> commandEnd(Origin origin, String id, JsonValue event) {
        Running running = runningByProcess.get(event.get("process_id").text());
        if (!event.get("aggregated_output").text().isEmpty() || !begun.containsKey(id)) {
            return complete(CompletedItems.command(origin, id, event));
        }
        if (running == null && event.has("exit_code")) {
            exitCodes.put(id, (int) event.get("exit_code").number());
        }
        return running == null
                ? List.of()
                : complete(CompletedItems.command(
                        origin,
                        id,
                        event.with("aggregated_output", running.output().toString())));
    }

    private List<Entry> complete(Completed completed) {
        items++;
        var entries = new ArrayList<>(begin(completed.call()));
        entries.addAll(end(completed.result()));
        return entries;
    }

    /** The archive knows a command without an outcome by these first words. */
    private List<Entry> leaveRunning(Origin origin) {
        var entries = new ArrayList<Entry>();
        for (Running running : runningByProcess.values()) {
            entries.addAll(end(new Entry.Result(
                    origin, running.callId(), "Command running in background\n" + running.output(), false)));
        }
        runningByProcess.clear();
        return entries;
    }

    private List<Entry> begin(Entry.Call call) {
        return begun.putIfAbsent(call.id(), call.effect()) == null ? List.of(call) : List.of();
    }

    private List<Entry> end(Entry.Result result) {
        return begun.containsKey(result.id()) && ended.add(result.id()) ? List.of(result) : List.of();
    }

    private JsonValue arguments(JsonValue item) {
        JsonValue arguments = item.get("arguments");
        try {
            return arguments.isObject() ? arguments : json.parse(arguments.text());
        } catch (JsonSyntaxException _) {
            // The model wrote them, and may have got them wrong.
            return JsonValue.EMPTY_OBJECT.with("arguments", arguments);
        }
    }

    private static Entry.Call edit(Origin origin, String id, Patch patch) {
        return new Entry.Call(origin, id, Patch.TOOL, Entry.Effect.EDITS, patch.text(), patch.files());
    }
}
