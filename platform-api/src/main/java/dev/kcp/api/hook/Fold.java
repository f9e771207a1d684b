package dev.kcp.api.hook;

import java.util.List;

/**
 * The client is about to compact a context, and {@link Outcome#stubs} can replace old results in place of a summary. Where
 * stages name the same result, the later one holds.
 *
 * <p>The runtime stores each result first, and puts a line with its id before the stub. It leaves a result whole if it is
 * pinned, may not be stored, would be stored with masks, or would not get shorter. A {@link Folded} tells what was replaced.
 *
 * @param session the conversation, or the subagent's
 * @param context its size and its cache
 * @param trigger who asked
 * @param messages the context, the oldest first
 * @apiNote Experimental.
 * @since 1.1
 */
public record Fold(Session session, ContextState context, Trigger trigger, List<Message> messages)
        implements HookEvent {
    /** The share of the context that a fold must free to take the place of a summary that the user or the client asked for. */
    public static final double MIN_SHARE_FOR_SUMMARY = 0.4;

    private static final String STUB = "[kcp: folded";

    /** Who asked for the compaction. */
    public enum Trigger {
        /** A {@link FoldCheck}, or the user by asking kcp for a fold. */
        KCP,
        /** The user, by the client's own command. */
        MANUAL,
        /** The client, at its threshold. */
        AUTO
    }

    /**
     * One message.
     *
     * @param isFromModel false for the user's, and for those that hold results
     * @param text its words, without calls and results
     * @param calls those that the model made in it
     * @param results those that it holds
     */
    public record Message(boolean isFromModel, String text, List<ToolCall> calls, List<Result> results) {
        /** Keeps unmodifiable copies. */
        public Message {
            calls = List.copyOf(calls);
            results = List.copyOf(results);
        }
    }

    /**
     * A tool's result.
     *
     * @param call the call that it answers
     * @param text as the model has it. That of a file has its line numbers
     * @param failed whether the call ended with an error
     * @param isPinned whether the agent needs it whole: it is the user's answer, a plan, a skill, a loaded tool, a subagent's
     *     report, a file of instructions or an image, or something came with it that a fold would lose
     */
    public record Result(ToolCall call, String text, boolean failed, boolean isPinned) {
        /** Whether an earlier fold has replaced it. The runtime then keeps its first line, with the id. */
        public boolean isStub() {
            return text.startsWith(STUB);
        }
    }

    /** Keeps an unmodifiable copy. */
    public Fold {
        messages = List.copyOf(messages);
    }

    /** The line that the runtime puts before a stub. */
    public static String heading(String originalId) {
        return STUB + "; kcp_show " + originalId + "]";
    }

    /** All results, the oldest first. */
    public List<Result> results() {
        return messages.stream().flatMap(message -> message.results().stream()).toList();
    }
}
