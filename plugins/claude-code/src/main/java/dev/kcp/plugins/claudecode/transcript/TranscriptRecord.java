package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of a transcript. Text that the line lacks is empty.
 *
 * @param sidechain whether it is a subagent's. Older clients wrote those among the parent's records, and without an id
 * @param toolResponse the tool's own response, which some records of a result have beside what the model was shown
 * @param version of the client that wrote it
 * @param hookRun null unless it is the record of a settings hook that ran
 */
public record TranscriptRecord(
        Type type,
        String uuid,
        String parentUuid,
        String sessionId,
        boolean sidechain,
        String agentId,
        String folder,
        String branch,
        @Nullable Instant time,
        Message message,
        JsonValue toolResponse,
        String version,
        ModMark modMark,
        @Nullable HookRun hookRun) {
    /** What mods did with a tool's result. The client does not say which mod. */
    public enum ModMark {
        /** The record is no result, or its client marks none. */
        UNKNOWN,
        /** No mod was offered it. */
        UNSEEN,
        /** A mod was offered it. */
        SCREENED,
        /** A mod changed it. */
        REWRITTEN
    }

    /**
     * One run of a settings hook.
     *
     * @param command its command line, or its MCP server and tool; empty if the client could not begin it
     * @param error empty if it succeeded
     */
    public record HookRun(String command, String error) {}

    /** What a record holds. */
    public enum Type {
        /** A prompt, or the results of calls. */
        USER,
        /** Text that the client put in the user's place. */
        META,
        /** The summary with which a context begins after a compaction. */
        SUMMARY,
        /** A prompt that was typed while the agent worked, as the model was given it. */
        QUEUED_PROMPT,
        /** A prompt or a notification joins the queue. */
        ENQUEUED,
        /** The head of the queue begins a turn, and gets a user's record. */
        DEQUEUED,
        /** A prompt leaves the queue during a turn. Older clients do not say which. */
        ABSORBED,
        /** The user takes the queue back into the editor. */
        WITHDRAWN,
        /** The name that the user gave the session. */
        NAME,
        /** Something that the client adds to a message, such as the output of a hook. */
        ATTACHMENT,
        /** One block of a reply. The records of one reply repeat its id and its usage. */
        ASSISTANT,
        /** The client's notice of a failed request, in the model's place. */
        API_ERROR,
        /** The moment of a compaction. */
        COMPACTION,
        /** Bookkeeping, the copies of records that a compaction has kept, and the types of later clients. */
        OTHER;

        /** Whether it is one of the conversation's messages. */
        boolean isMessage() {
            return this == USER || this == META || this == SUMMARY || this == ASSISTANT || this == API_ERROR;
        }
    }

    /** A message of the Messages API. Only a reply has an id, a model and usage. */
    public record Message(
            String id,
            String model,
            List<Block> content,
            @Nullable Usage usage) {
        static final Message NONE = new Message("", "", List.of(), null);

        String text() {
            return Block.textOf(content);
        }

        /** The size of the context with this reply; 0 for any other message, and for the client's own notices. */
        long tokens() {
            return usage == null ? 0 : usage.input() + usage.output() + usage.cacheRead() + usage.cacheWrite();
        }
    }

    /** The tokens of a reply. */
    public record Usage(long input, long output, long cacheRead, long cacheWrite, long longCacheWrite) {
        Entry.Usage toEntry(Origin origin, String id) {
            return new Entry.Usage(origin, id, input, output, cacheRead, cacheWrite, longCacheWrite);
        }
    }

    /** Names the context that it belongs to, within its session; empty for the main conversation. */
    String context() {
        return !sidechain ? "" : agentId.isEmpty() ? "subagent" : agentId;
    }
}
