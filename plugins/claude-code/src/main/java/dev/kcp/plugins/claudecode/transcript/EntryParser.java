package dev.kcp.plugins.claudecode.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the records of one file into entries for the index. The entries' ids are stored, so they must not change. */
final class EntryParser implements TranscriptReader.Parser {
    private final TranscriptParser parser;
    private final Path file;
    private final String stem;
    private final Optional<String> subagent;
    private final PromptQueue queue = new PromptQueue();

    /** The names that wait for a folder, by their ids. */
    private final Map<String, TranscriptRecord> unplaced = new LinkedHashMap<>();

    /** The last record that named a folder. A name or a queued prompt names none, and belongs where that did. */
    private @Nullable TranscriptRecord placed;

    private int names;
    private int overlap;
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
        overlap++;
        if (warmup) {
            overlap = 0;
            return List.of();
        }
        boolean isOwn = subagent.isPresent() || !record.sidechain();
        String text = isOwn ? queue.next(record) : record.message().text();
        String id = record.uuid().isEmpty() ? Integer.toString(line.hashCode()) : record.uuid();
        var entries = new ArrayList<Entry>();
        switch (record.type()) {
            case USER, ASSISTANT, SUMMARY, QUEUED_PROMPT -> entries.addAll(entries(record, origin(record), id, text));
            case ABSORBED -> {
                if (placed != null) {
                    entries.addAll(UserInput.entries(borrowedOrigin(record, placed), id, id, text));
                }
            }
            // The client repeats a name, and the user may go back to an earlier one, so the id says where it stands.
            case NAME -> unplaced.put((placed == null ? "" : placed.uuid() + " " + names++) + " " + text, record);
            default -> {
                // Nobody said it.
            }
        }
        Origin origin = origin(record);
        if (origin.agent().isEmpty() && !record.uuid().isEmpty() && !isReusedCaveat(record)) {
            entries.add(new Entry.Link(origin, id, parent(record)));
        }
        if (isOwn && !record.folder().isEmpty()) {
            placed = record;
            names = 0;
            overlap = queue.isEmpty() ? 1 : overlap;
        }
        entries.addAll(0, placeNames());
        return entries;
    }

    /** A pass resumes at the last record that named a folder while nothing was waiting. */
    @Override
    public int overlap() {
        return overlap;
    }

    private List<Entry> placeNames() {
        if (placed == null || unplaced.isEmpty()) {
            return List.of();
        }
        var entries = new ArrayList<Entry>();
        for (Map.Entry<String, TranscriptRecord> name : unplaced.entrySet()) {
            entries.add(new Entry.Name(
                    borrowedOrigin(name.getValue(), placed),
                    name.getKey(),
                    name.getValue().message().text()));
        }
        unplaced.clear();
        return entries;
    }

    private Origin borrowedOrigin(TranscriptRecord record, TranscriptRecord from) {
        Origin near = origin(from);
        return new Origin(
                or(record.sessionId(), near.session()),
                near.agent(),
                near.folder(),
                near.branch(),
                "",
                record.time() == null ? near.time() : record.time());
    }

    /**
     * Only what the user sends can go on from an earlier turn. Parallel calls, retries, late hooks and the copies that a
     * compaction keeps also name other parents than the record before them.
     */
    private @Nullable String parent(TranscriptRecord record) {
        boolean isUsers = record.type() == TranscriptRecord.Type.USER
                && record.message().content().stream().noneMatch(Block.ToolResult.class::isInstance);
        if (record.parentUuid().isEmpty()) {
            return isUsers && placed != null && !placed.parentUuid().isEmpty() ? "" : null;
        }
        return isUsers
                        || record.type() == TranscriptRecord.Type.META
                        || record.type() == TranscriptRecord.Type.ATTACHMENT
                ? record.parentUuid()
                : null;
    }

    /** Clients 1.0 write this notice once, and name it as the parent of every later local command. */
    private static boolean isReusedCaveat(TranscriptRecord record) {
        return record.type() == TranscriptRecord.Type.META
                && record.message().text().startsWith("Caveat:");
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

    private List<Entry> entries(TranscriptRecord record, Origin origin, String id, String text) {
        TranscriptRecord.Message message = record.message();
        var entries = new ArrayList<Entry>();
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
                        new SavedOutputs(file)
                                .complete(
                                        UserInput.without("system-reminder", result.text()),
                                        record.modMark() == TranscriptRecord.ModMark.REWRITTEN
                                                ? ""
                                                : record.toolResponse()
                                                        .get("stdout")
                                                        .text()),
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
