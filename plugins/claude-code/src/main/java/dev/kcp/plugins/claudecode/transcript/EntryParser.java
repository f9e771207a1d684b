package dev.kcp.plugins.claudecode.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the records of one file into entries for the index. The entries' ids are stored, so they must not change. */
final class EntryParser implements TranscriptReader.Parser {
    private final TranscriptParser parser;
    private final Path file;
    private final String stem;
    private final Optional<String> subagent;
    private boolean first = true;
    private boolean warmup;

    EntryParser(TranscriptParser parser, Path file) {
        this.parser = parser;
        this.file = file;
        stem = TranscriptFiles.stem(file);
        subagent = TranscriptFiles.subagentOf(file);
    }

    @Override
    public List<Entry> parse(String line) {
        TranscriptRecord record = parser.parse(line);
        warmup |= subagent.isPresent() && isWarmup(record, line);
        first = false;
        TranscriptRecord.Type type = record.type();
        if (warmup
                || type == TranscriptRecord.Type.OTHER
                || type == TranscriptRecord.Type.COMPACTION
                || type == TranscriptRecord.Type.META
                || type == TranscriptRecord.Type.API_ERROR) {
            return List.of();
        }
        return entries(
                record, origin(record), record.uuid().isEmpty() ? Integer.toString(line.hashCode()) : record.uuid());
    }

    /** Older clients start subagents only to fill a cache. Of some, they record nothing but the model's greeting. */
    private boolean isWarmup(TranscriptRecord record, String line) {
        return switch (record.type()) {
            case USER, META -> record.message().text().equals("Warmup");
            case ASSISTANT -> first && file.toFile().length() <= line.getBytes(UTF_8).length + 2;
            default -> false;
        };
    }

    private Origin origin(TranscriptRecord record) {
        String session = or(record.sessionId(), subagent.isPresent() ? "" : stem);
        String agent = subagent.isPresent() || record.sidechain()
                ? or(record.agentId(), subagent.orElse("side-" + session))
                : "";
        String model = record.message().model();
        // The client's own notices name the model <synthetic>.
        return new Origin(
                session, agent, record.folder(), record.branch(), model.startsWith("<") ? "" : model, record.time());
    }

    private static List<Entry> entries(TranscriptRecord record, Origin origin, String id) {
        TranscriptRecord.Message message = record.message();
        var entries = new ArrayList<Entry>();
        String text = message.text();
        if (!text.isBlank()) {
            switch (record.type()) {
                case SUMMARY -> entries.add(new Entry.Note(origin, id, text));
                case ASSISTANT -> entries.add(new Entry.Answer(origin, id, text));
                case QUEUED_PROMPT -> entries.addAll(UserInput.entries(origin, id, id, text));
                default -> entries.addAll(UserInput.entries(origin, id, or(record.parentUuid(), id), text));
            }
        }
        for (Block block : message.content()) {
            if (block instanceof Block.ToolUse call) {
                entries.add(Entry.Call.of(
                        origin,
                        or(call.id(), id),
                        call.name(),
                        call.input().raw() instanceof Map<?, ?> arguments ? arguments : Map.of()));
            } else if (block instanceof Block.ToolResult result) {
                entries.add(new Entry.Result(
                        origin,
                        or(result.callId(), id),
                        UserInput.without("system-reminder", result.text()),
                        result.failed()));
            }
        }
        TranscriptRecord.Usage usage = message.usage();
        if (usage != null) {
            entries.add(usage.toEntry(origin, or(message.id(), id)));
        }
        return entries;
    }

    private static String or(String text, String fallback) {
        return text.isEmpty() ? fallback : text;
    }
}
