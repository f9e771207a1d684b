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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Appends entries to one conversation, within one transaction. */
final class ConversationWriter {
    /** How much is kept of one text. A block this long ends its part, so it is stored once. */
    private static final int MAX_CHARS = 2_000_000;

    /** A block of any type is deduplicated from this length on. */
    private static final int MIN_SHARED_CHARS = 8_000;

    private static final int MAX_NAME_LENGTH = 1_000;

    /** The conversation's row, as it was before this transaction. */
    record Stored(
            ConversationId identity,
            String source,
            int revision,
            boolean imported,
            int parts,
            String folder,
            String branch,
            Instant ended,
            Instant keptUntil,
            Title title,
            int oldParts,
            Position matched) {}

    private final PluginContext context;
    private final Database database;
    private final Database.Transaction transaction;
    private final Stored stored;
    private final UnaryOperator<String> mask;
    private final PartWriter parts;
    private final OpenCalls calls;
    private final FailureTracker failures;
    private final ConversationStats activity = new ConversationStats();
    private final SeenEntries seen;
    private final OldParts oldParts;
    private final TurnTree turns;
    private final CommandTable commands;
    private final SequencedMap<String, String> growth = new LinkedHashMap<>();
    private Entry.@Nullable Usage lastUsage;
    private String folder;
    private String branch;
    private Instant time;
    private boolean admitted;
    private Title title;

    /** Whether the entry in hand is among the old parts already, and so has been counted. */
    private boolean isOld;

    /** The last block that may begin a turn, by its entry's id, for its link. */
    private Map<String, TurnTree.Opening> lastOpening = Map.of();

    /** The fallback is the time of a new conversation's entries, until one has its own. */
    ConversationWriter(
            PluginContext context,
            Database database,
            Database.Transaction transaction,
            Stored stored,
            Instant fallback) {
        this.context = context;
        this.database = database;
        this.transaction = transaction;
        this.stored = stored;
        boolean isNew = stored.ended().equals(Instant.EPOCH);
        mask = context.storage()::mask;
        parts = new PartWriter(context, stored.identity(), stored.parts(), stored.oldParts());
        calls = new OpenCalls(transaction, stored.identity(), isNew);
        failures = new FailureTracker(transaction, stored.identity(), isNew);
        folder = stored.folder();
        branch = stored.branch();
        time = isNew ? fallback : stored.ended();
        title = stored.title();
        seen = new SeenEntries(transaction, stored.identity(), isNew);
        oldParts = new OldParts(context, transaction, stored);
        turns = new TurnTree(transaction, stored.identity());
        commands = new CommandTable(transaction, stored.identity(), mask);
    }

    void add(Entry entry) {
        if (isKept(entry)) {
            return;
        }
        if (entry instanceof Entry.Link link) {
            turns.add(link, lastOpening.get(link.id()));
            return;
        }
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
            case Entry.Prompt prompt when isNew('p', entry, prompt.text()) -> prompt(prompt);
            case Entry.Answer answer when isNew('a', entry, answer.text()) -> answer(answer);
            case Entry.Note note when isNew('n', entry, note.text()) -> note(note);
            case Entry.Name name
            when isNew('t', entry, name.text()) -> name(StoredText.maskedLine(name.text(), MAX_NAME_LENGTH, mask));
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
        seen.save();
        turns.save();
        if (oldParts.save()) {
            commands.dropBackfilled();
        }
        if (!growth.isEmpty()) {
            transaction.update(
                    "INSERT INTO transcript_index_growth VALUES (?, ?, ?, ?)",
                    stored.identity().key(),
                    stored.identity().sessionId(),
                    folder,
                    new Database.Verbatim(String.join(" ", growth.values())));
        }
        activity.save(transaction, stored.identity(), parts.count(), mask);
        parts.save(title.text(), stored.source());
        var all = new StoredParts(context, database, transaction, stored.identity(), parts.count());
        if (turns.hasBranched() || (stored.parts() > 0 && (!title.equals(stored.title()) || all.isRewoundSubagent()))) {
            all.relabel(turns);
        } else if (!title.equals(stored.title())) {
            title.save(transaction, stored.identity().key());
        }
    }

    /** Whether it has branched, or is a new subagent. */
    boolean affectsSubagentMarks() {
        return turns.hasBranched()
                || (stored.parts() == 0 && !stored.identity().agentId().isEmpty());
    }

    /** A folder that is not absolute, such as one from Windows, still names its project. */
    static boolean isPath(String path) {
        return !path.isBlank()
                && path.length() < 4_096
                && path.codePoints().noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE);
    }

    /** Whether it is stored as an earlier revision read it, perhaps under another id. */
    private boolean isKept(Entry entry) {
        Instant said = entry.origin().time();
        return said != null
                && stored.keptUntil().isAfter(Instant.EPOCH)
                && said.toEpochMilli() <= stored.keptUntil().toEpochMilli();
    }

    private boolean isNew(char kind, Entry entry, String text) {
        SeenEntries.Status status = text.isBlank() ? SeenEntries.Status.SEEN : seen.meet(kind + entry.id());
        isOld = status == SeenEntries.Status.OLD;
        if (status == SeenEntries.Status.NEW) {
            activity.at(time, folder, branch, Text.truncate(entry.origin().model(), MAX_NAME_LENGTH));
        }
        return status != SeenEntries.Status.SEEN;
    }

    /** An entry may be stored and yet not be known by its id: it had another record, or masking spoilt its hash. */
    private void recognise(String block) {
        isOld = isOld || oldParts.isNext(block, time);
    }

    private void answer(Entry.Answer answer) {
        String block = block(BlockType.ANSWER, answer.text());
        recognise(block);
        if (!isOld) {
            activity.answer(answer.text(), folder);
        }
        write(block, List.of());
    }

    private void prompt(Entry.Prompt prompt) {
        String block = block(BlockType.PROMPT, prompt.text());
        recognise(block);
        Optional<Position> place = isOld ? write(block, List.of()) : oldParts.insert(block, folder, time);
        if (!isOld && place.isPresent()) {
            activity.earlierPrompt();
        } else if (!isOld) {
            activity.prompt(prompt.text(), folder);
            place = write(block, List.of());
        }
        mayOpenTurn(prompt.id(), place, true);
    }

    private void mayOpenTurn(String id, Optional<Position> place, boolean isPrompt) {
        lastOpening =
                place.map(at -> Map.of(id, new TurnTree.Opening(at, isPrompt))).orElse(Map.of());
    }

    private void name(String name) {
        if (!title.isName(name)) {
            note(block(BlockType.NOTE, Title.NAMED + name));
        }
    }

    private void note(Entry.Note note) {
        // Some notices were stored as prompts.
        isOld = isOld || seen.isOld('p' + note.id());
        mayOpenTurn(note.id(), note(block(BlockType.NOTE, note.text())), false);
    }

    private Optional<Position> note(String block) {
        recognise(block);
        Optional<Position> inserted = isOld ? Optional.empty() : oldParts.insert(block, folder, time);
        if (inserted.isEmpty()) {
            return write(block, List.of());
        }
        title = title.after(block, folder);
        return inserted;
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
        boolean runs = call.effect() == Entry.Effect.RUNS;
        String block = runs ? block(BlockType.COMMAND, call.text()) : block(BlockType.CALL, tool + " " + call.text());
        recognise(block);
        if (!isOld) {
            activity.call(tool, files, folder, call.effect() == Entry.Effect.EDITS);
        }
        List<Facet> facets = Stream.concat(
                        Stream.of(Facet.tool(tool)), files.stream().map(Facet::file))
                .toList();
        if (!calls.begin(call, folder, mask).echo()) {
            Optional<Position> place = write(block, facets);
            mayOpenTurn(call.id(), place, false);
            place
                    // An import brings its own events.
                    .filter(_ -> runs && !stored.imported())
                    .ifPresent(at -> commands.begin(call.id(), call.text(), at.part(), folder, time));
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
        String part = "";
        if (!result.text().isBlank()) {
            String block = block(result.failed() ? BlockType.FAILURE : BlockType.RESULT, result.text());
            recognise(block);
            part = write(block, List.of())
                    .map(at -> stored.identity().partId(at.part()))
                    .orElse("");
        }
        if (call.effect() == Entry.Effect.RUNS) {
            commands.end(result.id(), result.text(), result.failed());
        }
        if (call.effect() == Entry.Effect.RUNS && !result.text().startsWith("Command running in background")) {
            failures.ran(call.subject(), result.text(), result.failed(), folder, part, time);
        } else if (call.effect() == Entry.Effect.EDITS && !result.failed()) {
            failures.edited(Text.oneLine(call.subject(), 200));
        }
    }

    private String block(BlockType type, String text) {
        return type.block(StoredText.bound(mask.apply(StoredText.clean(text)), MAX_CHARS));
    }

    /** Returns where the block stands. That of an old entry may not be found. */
    private Optional<Position> write(String block, List<Facet> facets) {
        if (isOld) {
            return oldParts.match(block, folder, time);
        }
        PartWriter.Place place = parts.next(time, folder, branch);
        title = title.after(block, folder);
        // Only results and very long blocks are deduplicated, and none of an import, which may be replaced.
        boolean shared =
                !stored.imported() && (BlockType.of(block) == BlockType.RESULT || block.length() > MIN_SHARED_CHARS);
        parts.add(
                shared
                        ? new Deduplicator(context, transaction)
                                .once(block, place, stored.identity().sessionId(), folder, time)
                        : block,
                facets);
        return Optional.of(new Position(parts.count(), place.block()));
    }

    /** The records of one reply repeat its usage, and only the output grows from one to the next. */
    private void count(Entry.Usage usage) {
        if (lastUsage != null && lastUsage.id().equals(usage.id()) && lastUsage.output() >= usage.output()) {
            return;
        }
        lastUsage = usage;
        // A new revision of the reader counts from zero, and may give replies other ids.
        long hash = StoredText.hash(stored.revision() == 0 ? usage.id() : stored.revision() + "/" + usage.id());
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
