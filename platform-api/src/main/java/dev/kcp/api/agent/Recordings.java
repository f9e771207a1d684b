package dev.kcp.api.agent;

import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.SessionCatalog;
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

        /** Takes the usage of a reply, before its words and calls. The records of one reply may repeat it under one id. */
        void requested(Entry.Usage usage);

        /** Takes the words of a message: a prompt, an answer, a summary, or what the client put in. */
        void said(String text, boolean isFromModel);

        /** Takes a result as the recorded model got it, after its hooks. */
        void returned(Fold.Result result);

        /** Says that the context was folded here when it was recorded. The copies that this left are not played. */
        void folded();

        /** Says that the agent changed these passages of a file. If kcp had hidden one, it would have read the file again. */
        void edited(String file, List<String> passages);
    }

    /** The folder below which this user's transcripts lie. */
    Path folder(Caller caller);

    /** Whether a file is a transcript, by its path alone. */
    boolean isTranscript(Path file);

    /** Plays one file, and returns the size in tokens of the records that were not passed over. An interrupt means stop. */
    long play(Path transcript, Player player) throws IOException;

    /** The transcripts of the subagents of a session's transcript. */
    default List<Path> subagents(Path transcript) throws IOException {
        return List.of();
    }

    /** Whether a session of kcp's archive is this agent's, and can be {@linkplain #play(List, Player) played from there}. */
    default boolean isOwn(SessionCatalog.About session) {
        return false;
    }

    /** Plays the {@linkplain SessionCatalog#entries entries} of a conversation as it would their file. */
    default long play(List<Entry> conversation, Player player) {
        return 0;
    }
}
