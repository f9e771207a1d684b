package dev.kcp.api.hook;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stage's answer. There is none that changes, allows or denies a call: kcp never changes what runs.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public final class Outcome {
    private static final Outcome NONE = new Outcome(null, null);

    private final @Nullable String context;
    private final @Nullable String replacement;
    private final boolean foldsNow;
    private final Map<String, String> stubs;

    private Outcome(@Nullable String context, @Nullable String replacement) {
        this(context, replacement, false, Map.of());
    }

    private Outcome(
            @Nullable String context, @Nullable String replacement, boolean foldsNow, Map<String, String> stubs) {
        this.foldsNow = foldsNow;
        this.stubs = stubs;
        this.context = context;
        this.replacement = replacement;
    }

    /** Leaves everything as it is. */
    public static Outcome none() {
        return NONE;
    }

    /** Adds text for the model, which is counted as a cost. State facts; do not word it as an order. */
    public static Outcome addContext(String text) {
        return new Outcome(text, null);
    }

    /** Shows {@code text} in place of a {@link ToolOutput}. Blank text, or any other event, is a fault of the stage. */
    public static Outcome replace(String text) {
        return new Outcome(null, text);
    }

    /**
     * Asks for a fold, in answer to a {@link FoldCheck}.
     *
     * @since 1.1
     */
    public static Outcome foldNow() {
        return new Outcome(null, null, true, Map.of());
    }

    /**
     * Replaces results, in answer to a {@link Fold}.
     *
     * @param byCallId what to show of each in its place; may be empty, since the line with the id comes before it
     * @since 1.1
     */
    public static Outcome stubs(Map<String, String> byCallId) {
        return new Outcome(null, null, false, Map.copyOf(byCallId));
    }

    /**
     * Whether it asks for a fold.
     *
     * @since 1.1
     */
    public boolean foldsNow() {
        return foldsNow;
    }

    /**
     * The stubs, by the id of the call.
     *
     * @since 1.1
     */
    public Map<String, String> stubs() {
        return stubs;
    }

    /** The text to add, if any. */
    public Optional<String> context() {
        return Optional.ofNullable(context);
    }

    /** The text to show instead, if any. */
    public Optional<String> replacement() {
        return Optional.ofNullable(replacement);
    }
}
