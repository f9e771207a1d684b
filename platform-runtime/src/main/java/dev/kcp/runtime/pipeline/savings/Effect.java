package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one hook or tool call did to the model's context.
 *
 * @param command the line of a shell call; otherwise empty
 * @param baseline what the client would have shown of a result; null if there is no result to count
 * @param shown what was shown in its place; null if it was not changed
 * @param freed what a fold took out of an earlier result
 * @param marks the changes that are not of text
 */
public record Effect(
        Session session,
        String tool,
        String command,
        @Nullable Sample baseline,
        @Nullable Sample shown,
        Sample added,
        Sample readBack,
        Sample freed,
        List<Change> marks) {
    private static final int MAX_COMMAND_LENGTH = 2_000;

    /** A client shows about so much of one file or page, so a preview of more saves no more. */
    private static final int MAX_PREVIEWED_CHARS = 30_000;

    /** An empty effect of a call. */
    public static Effect of(Session session, ToolCall call) {
        String command = Text.truncate(call.bashCommand().orElse(""), MAX_COMMAND_LENGTH);
        return new Effect(session, call.tool(), command, null, null, Sample.NONE, Sample.NONE, Sample.NONE, List.of());
    }

    /** An empty effect of a call whose arguments do not matter. */
    public static Effect of(Session session, String tool) {
        return of(session, new ToolCall("", tool, Map.of()));
    }

    public Effect withResult(Sample before, @Nullable Sample after) {
        return new Effect(session, tool, command, before, after, added, readBack, freed, marks);
    }

    /** Takes the reply of one of kcp's tools, and how much a client would have shown of each thing that it previews. It is never a loss. */
    public Effect withReply(Sample reply, IntStream baselines) {
        long whole = baselines
                .mapToLong(chars -> Math.min(chars, MAX_PREVIEWED_CHARS))
                .sum();
        return whole > reply.chars() ? withResult(reply.sized(whole), reply) : this;
    }

    public Effect adding(String context) {
        return new Effect(session, tool, command, baseline, shown, Sample.of(context), readBack, freed, marks);
    }

    public Effect readingBack(Sample text) {
        return new Effect(session, tool, command, baseline, shown, added, text, freed, marks);
    }

    public Effect freeing(Sample text) {
        return new Effect(session, tool, command, baseline, shown, added, readBack, text, marks);
    }

    public Effect marking(List<Change> changes) {
        return new Effect(session, tool, command, baseline, shown, added, readBack, freed, changes);
    }

    /** Its counts, in whatever unit the measure gives. */
    public UsageCounters.Counts counts(ToLongFunction<Sample> measure) {
        var counts = new UsageCounters.Counts(
                0, 0, 0, 0, -measure.applyAsLong(freed), measure.applyAsLong(added), measure.applyAsLong(readBack));
        if (baseline == null) {
            return counts;
        }
        long before = measure.applyAsLong(baseline);
        return counts.plus(UsageCounters.Counts.result(
                shown != null, before, shown == null ? before : measure.applyAsLong(shown)));
    }

    /** What it means for the later requests of its context. */
    public List<Change> changes() {
        Stream<Change> ofText = Stream.of(
                new Change(
                        Change.Kind.CUT,
                        tool,
                        baseline == null || shown == null ? 0 : baseline.chars() - shown.chars()),
                new Change(Change.Kind.ADDED, tool, added.chars()),
                new Change(Change.Kind.READ_BACK, tool, readBack.chars()),
                new Change(Change.Kind.FREED, tool, freed.chars()));
        return Stream.concat(ofText.filter(change -> change.amount() != 0), marks.stream())
                .toList();
    }
}
