package dev.kcp.api.agent;

import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.transcript.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * An agent's transcripts, as {@code kcp replay} and the figures of {@code kcp stats} need them. To make them searchable, offer
 * a {@link dev.kcp.api.transcript.TranscriptReader} too.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public interface Recordings {
    /** Takes the hooks that a recorded session would have sent. Only kcp implements it. */
    interface Player {
        /**
         * Announces a record, before its hooks.
         *
         * @param id the record's own, by which a copy in a forked session is known; may be empty
         * @return the session to put in its hooks, or empty if the record is to be passed over
         */
        Optional<Session> begin(Origin origin, String id);

        /** Runs a hook's stages, and returns what would have replaced its output, if anything. */
        Optional<String> play(Hook hook);

        /** Says that the agent changed these passages of a file. If a cut had hidden one, it would have read the file again. */
        void edited(String file, List<String> passages);
    }

    /** The folder below which this user's transcripts lie. */
    Path folder(Caller caller);

    /** Whether a file is a transcript, by its path alone. */
    boolean isTranscript(Path file);

    /** Plays one file, and returns the size in tokens of the records that were not passed over. An interrupt means stop. */
    long play(Path transcript, Player player) throws IOException;

    /** How many tokens went into a session and its subagents; 0 if the file is not this agent's. */
    long size(Path transcript) throws IOException;
}
