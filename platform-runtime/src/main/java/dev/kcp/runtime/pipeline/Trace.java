package dev.kcp.runtime.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each stage did to one payload.
 *
 * @param event as the payload names it
 * @param tool empty if the event is about none
 * @param remarks what the runtime decided by itself, such as not to offer the output to any stage
 * @param reply what {@code kcp hook} would print
 */
public record Trace(String event, String tool, double ms, List<Step> stages, List<String> remarks, JsonNode reply) {
    /**
     * One stage's turn.
     *
     * @param status {@code ran}, {@code failed}, {@code cut_short} or {@code skipped}
     * @param reason why it had no effect; empty if it gave an answer that counts
     * @param context what it added; empty if nothing
     * @param change null if it left the output as it was
     */
    public record Step(
            String event,
            String name,
            String plugin,
            String status,
            String reason,
            double ms,
            String context,
            @Nullable OutputDiff change) {}
}
