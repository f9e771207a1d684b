package dev.kcp.api.hook;

import java.util.List;

/**
 * Old results were replaced by stubs. Prompts, answers and calls are still in the context. It takes no added context.
 *
 * @param session the conversation, or the subagent's
 * @param context its size and its cache before the fold
 * @param trigger who asked. Unless it was kcp, the fold took the place of a summary
 * @param stubs the results that were replaced, the oldest first
 * @apiNote Experimental.
 * @since 1.1
 */
public record Folded(Session session, ContextState context, Fold.Trigger trigger, List<Stub> stubs)
        implements HookEvent {
    /**
     * A result that was replaced.
     *
     * @param result as it was
     * @param text what the model now has
     */
    public record Stub(Fold.Result result, String text) {}

    /** Keeps an unmodifiable copy. */
    public Folded {
        stubs = List.copyOf(stubs);
    }

    /** A fold that kcp asked for. */
    public Folded(Session session, ContextState context, List<Stub> stubs) {
        this(session, context, Fold.Trigger.KCP, stubs);
    }

    /** How many characters the fold took out. */
    public long freedChars() {
        return stubs.stream()
                .mapToLong(stub -> stub.result().text().length() - stub.text().length())
                .sum();
    }
}
