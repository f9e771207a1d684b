package dev.kcp.plugins.codex.transcript;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.support.Timestamps;
import java.util.List;

/** Parses one rollout. Its events repeat the words of its response items, so only the items are read for those. */
final class RolloutParser implements TranscriptReader.Parser {
    private final JsonValue.Parser json;
    private final Lineage lineage;
    private final ToolCalls calls;
    private RolloutHeader header = RolloutHeader.UNKNOWN;
    private boolean inCopy;
    private String folder = "";
    private String model = "";
    private String turn = "";
    private JsonValue totalUsage = JsonValue.NULL;

    RolloutParser(JsonValue.Parser json, Lineage lineage) {
        this.lineage = lineage;
        this.json = json;
        calls = new ToolCalls(json);
    }

    @Override
    public List<Entry> parse(String record) {
        JsonValue line = json.parse(record);
        // The oldest rollouts have no envelope.
        JsonValue item = line.has("payload") ? line.get("payload") : line;
        String type = item.get("type").string().orElse(line.get("type").text());
        // A fork repeats the header of the session that it came from.
        if (header.session().isEmpty() && item.has("id") && (type.isEmpty() || type.equals("session_meta"))) {
            header = RolloutHeader.of(item);
            if (header.isNested()) {
                header = header.under(lineage.sessionOf(header.session()));
            }
            folder = item.get("cwd").text();
            inCopy = header.hasCopy();
            return List.of();
        }
        if (type.equals("turn_context")) {
            folder = item.get("cwd").string().orElse(folder);
            model = item.get("model").string().orElse(model);
        }
        turn = item.get("turn_id").string().orElse(turn);
        inCopy = inCopy && !header.endsCopy(line);
        String time = line.get("timestamp").string().orElse(null);
        var origin =
                new Origin(header.session(), header.agent(), folder, header.branch(), model, Timestamps.parse(time));
        if (type.equals("token_count")) {
            return usage(origin, item.get("info"));
        }
        if (inCopy) {
            return List.of();
        }
        // Ids are stored, so that of a record without a time stays "null/…".
        String id = item.get("call_id").string().orElseGet(() -> time + "/" + record.hashCode());
        return switch (type) {
            case "message" -> Messages.said(origin, id, item);
            case "agent_message" -> Messages.betweenAgents(origin, id, item);
            case "compacted" ->
                List.of(new Entry.Note(origin, id, item.get("message").text()));
            case "thread_name_updated" ->
                List.of(new Entry.Name(origin, id, item.get("thread_name").text()));
            default -> calls.read(origin, id, type, item);
        };
    }

    /** A count is repeated until the next reply, and copied into forks, so the turn and the running total identify a reply. */
    private List<Entry> usage(Origin origin, JsonValue counts) {
        JsonValue last = counts.get("last_token_usage");
        JsonValue total = counts.get("total_token_usage");
        if (!last.isObject() || total.equals(totalUsage)) {
            return List.of();
        }
        totalUsage = total;
        long cached = last.get("cached_input_tokens").number();
        return inCopy
                ? List.of()
                : List.of(new Entry.Usage(
                        origin,
                        (turn.isEmpty() ? origin.session() + origin.agent() : turn) + "/"
                                + total.get("total_tokens").number(),
                        Math.max(0, last.get("input_tokens").number() - cached),
                        last.get("output_tokens").number(),
                        cached,
                        0));
    }
}
