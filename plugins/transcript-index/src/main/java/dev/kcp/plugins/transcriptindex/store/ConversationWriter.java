package dev.kcp.plugins.transcriptindex.store;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Facet;
import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Appends entries to one conversation, within one transaction. */
final class ConversationWriter {
    /** How much is kept of what was said, and of a tool's arguments or result. */
    private static final int MAX_MESSAGE_CHARS = 200_000;

    private static final int MAX_TOOL_CHARS = 32_000;
    private static final int MAX_NAME_LENGTH = 1_000;

    /** The conversation's row, as it was before this transaction. */
    record Stored(
            ConversationId identity,
            String source,
            boolean imported,
            int parts,
            String folder,
            String branch,
            Instant ended) {}

    private final PluginContext context;
    private final Database.Transaction transaction;
    private final Stored stored;
    private final UnaryOperator<String> mask;
    private final PartWriter parts;
    private final OpenCalls calls;
    private final FailureTracker failures;
    private final ConversationStats activity = new ConversationStats();
    private final Set<Long> seen = new HashSet<>();
    private final StringJoiner newlySeen = new StringJoiner(" ");
    private final SequencedMap<String, String> growth = new LinkedHashMap<>();
    private Entry.@Nullable Usage lastUsage;
    private String folder;
    private String branch;
    private Instant time;
    private boolean admitted;

    /** The fallback is the time of a new conversation's entries, until one has its own. */
    ConversationWriter(PluginContext context, Database.Transaction transaction, Stored stored, Instant fallback) {
        this.context = context;
        this.transaction = transaction;
        this.stored = stored;
        boolean isNew = stored.ended().equals(Instant.EPOCH);
        mask = context.storage()::mask;
        parts = new PartWriter(context, stored.identity(), stored.parts());
        calls = new OpenCalls(transaction, stored.identity(), isNew);
        failures = new FailureTracker(transaction, stored.identity(), isNew);
        folder = stored.folder();
        branch = stored.branch();
        time = isNew ? fallback : stored.ended();
        if (!isNew) {
            transaction
                    .query(
                            "SELECT hashes FROM transcript_index_seen WHERE key = ?",
                            row -> row.text("hashes"),
                            stored.identity().key())
                    .stream()
                    .flatMap(hashes -> Stream.of(hashes.split(" ", -1)))
                    .filter(hash -> !hash.contains("["))
                    .forEach(hash -> seen.add(Long.parseUnsignedLong(hash, Character.MAX_RADIX)));
        }
    }

    void add(Entry entry) {
        Origin origin = entry.origin();
        String where = !origin.folder().equals(folder)
                        && isPath(origin.folder())
                        && (origin.folder().startsWith("/") || !folder.startsWith("/"))
                ? origin.folder()
                : folder;
        time = requireNonNullElse(origin.time(), time);
        branch = origin.branch().isEmpty() ? branch : Text.truncate(origin.branch(), MAX_NAME_LENGTH);
        admitted = (admitted && where.equals(folder)) || context.storage().mayKeep(origin.session(), where, time);
        folder = where;
        if (!admitted) {
            return;
        }
        switch (entry) {
            case Entry.Prompt prompt
            when isNew('p', entry, prompt.text()) -> {
                activity.prompt(prompt.text(), folder);
                write(BlockType.PROMPT, prompt.text(), MAX_MESSAGE_CHARS, List.of());
            }
            case Entry.Answer answer
            when isNew('a', entry, answer.text()) -> {
                activity.answer(answer.text(), folder);
                write(BlockType.ANSWER, answer.text(), MAX_MESSAGE_CHARS, List.of());
            }
            case Entry.Note note
            when isNew('n', entry, note.text()) -> write(BlockType.NOTE, note.text(), MAX_MESSAGE_CHARS, List.of());
            case Entry.Call call when isNew('c', entry, call.tool()) -> call(call);
            case Entry.Result result when isNew('r', entry, "result") -> result(result);
            case Entry.Usage usage -> count(usage);
            default -> {
                // It was read before, or says nothing.
            }
        }
    }

    void save() {
        if (!stored.imported()) {
            calls.save();
        }
        failures.save();
        if (newlySeen.length() > 0) {
            transaction.update(
                    "INSERT INTO transcript_index_seen VALUES (?, ?, ?)",
                    stored.identity().key(),
                    stored.identity().sessionId(),
                    new Database.Verbatim(newlySeen.toString()));
        }
        if (!growth.isEmpty()) {
            transaction.update(
                    "INSERT INTO transcript_index_growth VALUES (?, ?, ?, ?)",
                    stored.identity().key(),
                    stored.identity().sessionId(),
                    folder,
                    new Database.Verbatim(String.join(" ", growth.values())));
        }
        parts.save(
                Text.oneLine(activity.save(transaction, stored.identity(), parts.count(), mask), 120), stored.source());
    }

    /** A folder that is not absolute, such as one from Windows, still names its project. */
    static boolean isPath(String path) {
        return !path.isBlank()
                && path.length() < 4_096
                && path.codePoints().noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE);
    }

    private boolean isNew(char kind, Entry entry, String text) {
        long hash = StoredText.hash(kind + entry.id());
        if (text.isBlank() || !seen.add(hash)) {
            return false;
        }
        newlySeen.add(Long.toUnsignedString(hash, Character.MAX_RADIX));
        activity.at(time, folder, branch, Text.truncate(entry.origin().model(), MAX_NAME_LENGTH));
        return true;
    }

    private void call(Entry.Call call) {
        String tool = Text.truncate(call.tool(), MAX_NAME_LENGTH);
        if (!context.storage().mayKeep(asToolCall(call), folder, "")) {
            calls.beginUnstored(call);
            return;
        }
        List<String> files = call.files().stream()
                .filter(ConversationWriter::isPath)
                .map(file -> Path.of(folder).resolve(file).normalize().toString())
                .toList();
        activity.call(tool, files, folder, call.effect() == Entry.Effect.EDITS);
        List<Facet> facets = Stream.concat(
                        Stream.of(Facet.tool(tool)), files.stream().map(Facet::file))
                .toList();
        if (!calls.begin(call, folder, mask).echo()) {
            boolean runs = call.effect() == Entry.Effect.RUNS;
            write(
                    runs ? BlockType.COMMAND : BlockType.CALL,
                    runs ? call.text() : tool + " " + call.text(),
                    MAX_TOOL_CHARS,
                    facets);
        }
    }

    private static ToolCall asToolCall(Entry.Call call) {
        if (call.effect() == Entry.Effect.RUNS) {
            return new ToolCall(
                    call.id(), call.tool(), Map.of("command", call.text()), ToolCall.Kind.SHELL, call.text());
        }
        return new ToolCall(call.id(), call.tool(), CallSpans.input(call.files().stream(), call.text()));
    }

    private void result(Entry.Result result) {
        OpenCalls.Open call = calls.end(result);
        // A search from above an excluded folder quotes its files without naming it.
        ToolCall asked = ToolCall.shell(call.effect() == Entry.Effect.RUNS ? call.subject() : "");
        if (call.echo() || !context.storage().mayKeep(asked, folder, result.text())) {
            return;
        }
        String part = result.text().isBlank()
                ? ""
                : write(
                        result.failed() ? BlockType.FAILURE : BlockType.RESULT,
                        result.text(),
                        MAX_TOOL_CHARS,
                        List.of());
        if (call.effect() == Entry.Effect.RUNS && result.failed()) {
            failures.failed(call.subject(), result.text(), folder, part, time);
        } else if (call.effect() == Entry.Effect.RUNS && !result.text().startsWith("Command running in background")) {
            failures.succeeded(call.subject());
        } else if (call.effect() == Entry.Effect.EDITS && !result.failed()) {
            failures.edited(Text.oneLine(call.subject(), 200));
        }
    }

    /** Returns the id of the part. */
    private String write(BlockType type, String text, int chars, List<Facet> facets) {
        PartWriter.Place place = parts.next(time, folder, branch);
        String block = type.block(StoredText.bound(mask.apply(StoredText.clean(text)), chars));
        // Only results and very long blocks are deduplicated, and none of an import, which may be replaced.
        boolean shared = !stored.imported() && (type == BlockType.RESULT || block.length() > MAX_TOOL_CHARS / 4);
        parts.add(
                shared
                        ? new Deduplicator(context, transaction)
                                .once(block, place, stored.identity().sessionId(), folder, time)
                        : block,
                facets);
        return place.part();
    }

    /** The records of one reply repeat its usage, and only the output grows from one to the next. */
    private void count(Entry.Usage usage) {
        if (lastUsage != null && lastUsage.id().equals(usage.id()) && lastUsage.output() >= usage.output()) {
            return;
        }
        lastUsage = usage;
        long hash = StoredText.hash(usage.id());
        if (transaction.update("INSERT OR IGNORE INTO transcript_index_replies VALUES (?, ?)", hash, usage.output())
                == 1) {
            activity.tokens(usage.input(), usage.output(), usage.cacheRead(), usage.cacheWrite());
            if (usage.sent() > 0) {
                growth.put(usage.id(), StoredUsage.format(Math.max(1, parts.count()), usage));
            }
            return;
        }
        long counted = transaction
                .query("SELECT output FROM transcript_index_replies WHERE hash = ?", row -> row.number("output"), hash)
                .getFirst();
        if (usage.output() > counted) {
            transaction.update("UPDATE transcript_index_replies SET output = ? WHERE hash = ?", usage.output(), hash);
            activity.tokens(0, usage.output() - counted, 0, 0);
            growth.replace(usage.id(), StoredUsage.format(Math.max(1, parts.count()), usage));
        }
    }
}
