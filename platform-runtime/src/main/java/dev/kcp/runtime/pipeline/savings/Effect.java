package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one hook or tool call did to the model's context.
 *
 * @param command the line of a shell call; otherwise empty
 * @param baseline what the client would have shown of a result; null if there is no result to count
 * @param shown what was shown in its place; null if it was not changed
 */
public record Effect(
        Session session,
        String tool,
        String command,
        @Nullable Sample baseline,
        @Nullable Sample shown,
        Sample added,
        Sample readBack) {
    private static final int MAX_COMMAND_LENGTH = 2_000;

    /** An empty effect of a call. */
    public static Effect of(Session session, ToolCall call) {
        String command = Text.truncate(call.bashCommand().orElse(""), MAX_COMMAND_LENGTH);
        return new Effect(session, call.tool(), command, null, null, Sample.NONE, Sample.NONE);
    }

    /** An empty effect of a call whose arguments do not matter. */
    public static Effect of(Session session, String tool) {
        return of(session, new ToolCall("", tool, Map.of()));
    }

    public Effect withResult(Sample before, @Nullable Sample after) {
        return new Effect(session, tool, command, before, after, added, readBack);
    }

    public Effect adding(String context) {
        return new Effect(session, tool, command, baseline, shown, Sample.of(context), readBack);
    }

    public Effect readingBack(Sample text) {
        return new Effect(session, tool, command, baseline, shown, added, text);
    }

    /** Its counts, in whatever unit the measure gives. */
    public UsageCounters.Counts counts(ToLongFunction<Sample> measure) {
        UsageCounters.Counts counts = UsageCounters.Counts.added(measure.applyAsLong(added))
                .plus(UsageCounters.Counts.readBack(measure.applyAsLong(readBack)));
        if (baseline == null) {
            return counts;
        }
        long before = measure.applyAsLong(baseline);
        return counts.plus(UsageCounters.Counts.result(
                shown != null, before, shown == null ? before : measure.applyAsLong(shown)));
    }
}
