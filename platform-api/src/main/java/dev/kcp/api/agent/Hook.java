package dev.kcp.api.agent;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A payload in kcp's terms, with the way to answer it. kcp cuts the output, raises the event, counts, and then asks for the reply.
 *
 * @param name the agent's own name for the event, which a trace shows
 * @param session the conversation in which it happened
 * @param event null if kcp has none for it. A result in it has the text as it arrived
 * @param output a tool's output, if the payload has one. One without an event is on its way to the client, so its cut counts
 *     only when a later hook shows that the model got it
 * @param maxContext how many characters of added context the client takes here; 0 for none
 * @param replier puts kcp's answer in the agent's terms
 * @apiNote Experimental.
 * @since 1.1
 */
public record Hook(
        String name,
        Session session,
        @Nullable HookEvent event,
        @Nullable Output output,
        int maxContext,
        Replier replier) {
    /**
     * What a tool returned.
     *
     * @param call the call that gave the output
     * @param text as the payload has it
     * @param file holds the whole output, if the payload has only a part. kcp reads it unchecked, so the agent must see to it
     *     that a payload cannot name just any file
     * @param exitCode of a shell command; 0 for other tools
     * @param baseline how many characters the model gets without kcp
     * @param obstacle why the client would take no replacement; empty if it would
     */
    public record Output(
            ToolCall call, String text, @Nullable Path file, int exitCode, int baseline, String obstacle) {
        /** A whole output that can be replaced, and that the client would show as it is. */
        public Output(ToolCall call, String text, int exitCode) {
            this(call, text, null, exitCode, text.length(), "");
        }
    }

    /**
     * What kcp has to say.
     *
     * @param replacement what to show in place of the output, whose original is stored by now; null to leave it
     * @param context text to add for the model; may be empty
     * @param notice a line for the user; may be empty
     */
    public record Answer(@Nullable String replacement, String context, String notice) {}

    /** Puts an answer in the agent's terms. */
    @FunctionalInterface
    public interface Replier {
        /** The JSON to send. It is not asked for if kcp has nothing to say, and the client then gets {@code {}}. */
        JsonValue reply(Answer answer);

        /** How much of {@link Hook#maxContext} this replacement needs. If that is too much, the output stays whole. */
        default int contextTakenBy(String replacement) {
            return 0;
        }
    }
}
