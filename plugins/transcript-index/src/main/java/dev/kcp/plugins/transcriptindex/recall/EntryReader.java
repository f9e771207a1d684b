package dev.kcp.plugins.transcriptindex.recall;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.search.Document;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import dev.kcp.plugins.transcriptindex.store.StoredUsage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/**
 * Reads one stored conversation back as entries. The archive keeps their order but not their ids, so results are given to
 * the calls in turn, and the requests of a part to its replies in turn.
 */
final class EntryReader {
    private final Sessions sessions;
    private final Summary conversation;
    private final Queue<StoredUsage> requests;
    private final Queue<String> openCalls = new ArrayDeque<>();
    private final List<Entry> entries = new ArrayList<>();
    private boolean isInReply;
    private long lastSent;

    private EntryReader(Sessions sessions, Summary conversation) {
        this.sessions = sessions;
        this.conversation = conversation;
        requests = new ArrayDeque<>(sessions.usages(conversation));
    }

    static List<Entry> read(Sessions sessions, Summary conversation) {
        var reader = new EntryReader(sessions, conversation);
        for (int number = 1; number <= conversation.parts(); number++) {
            Optional<Document> part = sessions.context().index().get(conversation.id() + ":" + number);
            if (part.isPresent()) {
                reader.read(part.get(), number);
            }
        }
        return reader.entries;
    }

    private void read(Document part, int number) {
        var origin = new Origin(
                conversation.sessionId(),
                requireNonNullElse(conversation.agentId(), ""),
                part.project(),
                "",
                conversation.model(),
                part.time());
        List<String> blocks = BlockType.blocks(part.text());
        for (int at = 0; at < blocks.size(); at++) {
            String block = blocks.get(at);
            BlockType type = BlockType.of(block);
            boolean isFromModel = type == BlockType.ANSWER || type == BlockType.COMMAND || type == BlockType.CALL;
            if (isFromModel && !isInReply) {
                // An empty result is not stored, so its call stays open.
                openCalls.clear();
                request(origin, number);
            }
            isInReply = isFromModel;
            add(origin, type, BlockType.textOf(sessions.whole(part.id(), at, block)));
        }
        while (request(origin, number)) {
            // A reply may have left nothing to store, or have begun in the next part.
        }
    }

    private void add(Origin origin, BlockType type, String text) {
        String id = Integer.toString(entries.size());
        switch (type) {
            case PROMPT -> entries.add(new Entry.Prompt(origin, id, text));
            case ANSWER -> entries.add(new Entry.Answer(origin, id, text));
            case NOTE -> entries.add(new Entry.Note(origin, id, text));
            case COMMAND, CALL -> {
                String[] words = text.split(" ", 2);
                openCalls.add(id);
                entries.add(
                        type == BlockType.COMMAND
                                ? new Entry.Call(origin, id, "", Entry.Effect.RUNS, text, List.of())
                                : new Entry.Call(
                                        origin,
                                        id,
                                        words[0],
                                        Entry.Effect.OTHER,
                                        words.length > 1 ? words[1] : "",
                                        List.of()));
            }
            case RESULT, FAILURE ->
                entries.add(new Entry.Result(
                        origin, requireNonNullElse(openCalls.poll(), id), text, type == BlockType.FAILURE));
        }
    }

    /** Adds the next request, if it was made by this part. Where only its size is known, the cache is taken to be warm. */
    private boolean request(Origin origin, int part) {
        if (requests.isEmpty() || requests.element().part() > part) {
            return false;
        }
        StoredUsage usage = requests.remove();
        long read = lastSent <= usage.sent() ? lastSent : 0;
        StoredUsage.Details details =
                requireNonNullElse(usage.details(), new StoredUsage.Details(read, usage.sent() - read, 0, 0));
        lastSent = usage.sent();
        return entries.add(new Entry.Usage(
                origin,
                Integer.toString(entries.size()),
                usage.sent() - details.cacheRead() - details.cacheWrite(),
                details.output(),
                details.cacheRead(),
                details.cacheWrite(),
                details.longCacheWrite()));
    }
}
