package dev.kcp.api.agent;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A payload in kcp's terms, with the way to answer it. kcp cuts the output, raises the event, counts, and then asks for the reply.
 *
 * @param name the agent's own name for the event, which a trace shows
 * @param session the conversation in which it happened
 * @param event null if kcp has none for it. A result in it has the text as it arrived
 * @param output a tool's output, if the payload has one. The cut of one without an event counts only when a later hook
 *     shows that the model got it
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
     * @param exitCode of a shell command; for other tools 0, or 1 after a failure
     * @param baseline how many characters the model gets without kcp
     * @param part null if the text is all of the output
     * @param obstacle why the client would take no replacement; empty if it would. If the whole output is to be had, the lines that
     *     the stages keep of it and that the text lacks are then added as context
     */
    public record Output(
            ToolCall call,
            String text,
            int exitCode,
            int baseline,
            @Nullable Part part,
            String obstacle) {
        /** A whole output that can be replaced, and that the client would show as it is. */
        public Output(ToolCall call, String text, int exitCode) {
            this(call, text, exitCode, text.length(), null, "");
        }

        /** A copy that cannot be replaced, for this reason. */
        public Output blockedBy(String reason) {
            return new Output(call, text, exitCode, baseline, part, reason);
        }
    }

    /**
     * Says that the client has shortened an output.
     *
     * @param whole all of the output; null if it is lost. kcp reads it unchecked, so a payload must not be able to name just any file
     * @param limit the size above which the client shortens such output. A longer replacement is clipped to the baseline
     */
    public record Part(@Nullable Source whole, int limit) {}

    /** Bytes that kcp reads at most once, before it asks for the reply. */
    public interface Source {
        /** The file at a path. */
        static Source of(Path file) {
            return new Source() {
                @Override
                public long size() throws IOException {
                    return Files.size(file);
                }

                @Override
                public InputStream open() throws IOException {
                    // Reading a channel in one piece would leave a native buffer of that size with the thread.
                    return new FileInputStream(file.toFile());
                }
            };
        }

        /** How many bytes there are. */
        long size() throws IOException;

        /** The bytes from their start. kcp closes the stream. */
        InputStream open() throws IOException;
    }

    /**
     * What kcp has to say.
     *
     * @param replacement what to show in place of the output, whose original is stored by now; null to leave it
     * @param context text to add for the model; may be empty
     * @param notice a line for the user; may be empty
     * @param foldsNow whether a {@link dev.kcp.api.hook.FoldCheck} was answered with yes
     * @param stubs for a {@link dev.kcp.api.hook.Fold}, the new text of each result by the id of its call; empty to leave it to the client
     */
    public record Answer(
            @Nullable String replacement, String context, String notice, boolean foldsNow, Map<String, String> stubs) {
        /** An answer that has nothing to do with folding. */
        public Answer(@Nullable String replacement, String context, String notice) {
            this(replacement, context, notice, false, Map.of());
        }
    }

    /** Puts an answer in the agent's terms. */
    @FunctionalInterface
    public interface Replier {
        /** The JSON to send, also where kcp has nothing to say. After a fault the client gets {@code {}}. */
        JsonValue reply(Answer answer);

        /** How much of {@link Hook#maxContext} this replacement needs. If that is too much, the output stays whole. */
        default int contextTakenBy(String replacement) {
            return 0;
        }

        /**
         * Whether the agent will raise the {@link dev.kcp.api.hook.Folded} itself, in a later hook, for the stubs that the
         * client has taken. Otherwise kcp raises and counts it with the answer to the fold.
         */
        default boolean reportsFold() {
            return false;
        }
    }
}
