package dev.kcp.api.transcript;

import dev.kcp.api.project.Project;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Visibility;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@link dev.kcp.api.service.Service} that reads sessions back from kcp's own copy, also those whose transcript is gone.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface SessionCatalog {
    /**
     * The facts of a session.
     *
     * @param id what users type for it
     * @param agent such as {@code claude}, or the tool from which it was imported
     * @param folder in which it began; may be empty, as may the branch and the model
     * @param title the name that the user gave it, or else the start of its first request
     * @param turns its prompts and answers
     * @param calls its tool calls
     */
    record About(
            String id,
            String sessionId,
            String agent,
            String folder,
            String branch,
            String model,
            Instant started,
            Instant ended,
            String title,
            long turns,
            long calls) {}

    /** A prompt or an answer. */
    record Turn(boolean byUser, String text) {}

    /** What was said in a session, without its tool calls and subagents, and the files that it changed. */
    record Dialogue(List<Turn> turns, List<String> changedFiles) {}

    /** The sessions of a project, or of all if null, that were active at that time or later; the latest first. */
    List<About> list(@Nullable Project project, Instant since);

    /**
     * Some sessions of a list, and how many the whole list has.
     *
     * @since 1.1
     */
    record Page(long total, List<About> sessions) {}

    /**
     * Up to {@code limit} sessions of that {@link #list}, after skipping {@code offset}.
     *
     * @param inTitle what the title must contain, in any letter case
     * @since 1.1
     */
    default Page page(@Nullable Project project, Instant since, String inTitle, long offset, int limit) {
        List<About> all = list(project, since).stream()
                .filter(session -> session.title().toLowerCase(Locale.ROOT).contains(inTitle.toLowerCase(Locale.ROOT)))
                .toList();
        return new Page(all.size(), all.stream().skip(offset).limit(limit).toList());
    }

    /**
     * Up to {@code limit} of the folders in which sessions began, the one that was last active first.
     *
     * @since 1.1
     */
    default List<String> folders(int limit) {
        return list(null, Instant.EPOCH).stream()
                .map(About::folder)
                .filter(folder -> !folder.isEmpty())
                .distinct()
                .limit(limit)
                .toList();
    }

    /**
     * The shell line that resumes a session, or a subagent's session. Empty if its agent has none.
     *
     * @since 1.1
     */
    default Optional<String> resumeLine(About conversation) {
        return Optional.empty();
    }

    /**
     * The session of any id that kcp prints.
     *
     * @throws dev.kcp.api.tool.BadInputException if there is none
     */
    About find(String id);

    /**
     * For each of an agent's latest sessions, the names of the tools that it and its subagents called. Sessions that
     * called none come last. It is quick enough for a hook, and empty while the latest sessions are not yet known.
     *
     * @param agent as in {@link About#agent}
     * @param limit the most sessions
     * @since 1.1
     */
    default List<Set<String>> toolsCalled(String agent, int limit) {
        return List.of();
    }

    /**
     * The shell commands of the event log together with those that only the sessions have, the newest first, and each once.
     * A command from a session has the id of its part, and the fields of an event.
     *
     * @param query its words, project and limit count. Every word must be in the command or in the start of its output
     * @param logged what that query finds in the event log
     * @since 1.1
     */
    default List<Hit> commands(Query query, List<Hit> logged, Visibility visibility) {
        return logged;
    }

    /** Reads one session. */
    Dialogue read(About session);

    /**
     * A session or a subagent, to be read in parts.
     *
     * @param parent the session of a subagent; null for a session
     * @param parts how many there are, numbered from 1
     * @param growth the size of its context at each reply, in order; empty if the agent did not say
     * @param agentId that of a subagent, as its hooks give it; empty for a session. Since 1.1
     */
    record Outline(
            About about,
            @Nullable About parent,
            List<About> subagents,
            int parts,
            List<ContextSize> growth,
            String agentId) {
        /** An outline that names no subagent. */
        public Outline(
                About about, @Nullable About parent, List<About> subagents, int parts, List<ContextSize> growth) {
            this(about, parent, subagents, parts, growth, "");
        }
    }

    /**
     * How many tokens the model was sent for a reply, and the part that the conversation had then reached.
     *
     * @param time of the reply; null if it was not kept. Since 1.1
     */
    record ContextSize(int part, long tokens, @Nullable Instant time) {
        /** A size without a time. */
        public ContextSize(int part, long tokens) {
            this(part, tokens, null);
        }
    }

    /** One thing that was said or done. Results follow their calls, but an empty one is left out. */
    record Block(Kind kind, String text) {}

    /** What a {@link Block} is. */
    enum Kind {
        /** What the user said. */
        PROMPT,
        /** What the agent said. */
        ANSWER,
        /** What neither said, such as the summary of a compaction. */
        NOTE,
        /** A shell command. */
        COMMAND,
        /** The name of another tool, a space, and its arguments. */
        CALL,
        /** What a call returned. */
        RESULT,
        /** What a call returned when it failed. */
        FAILURE
    }

    /**
     * The session or subagent of any id that kcp prints. By default, it is its {@link #read dialogue} as one part.
     *
     * @throws dev.kcp.api.tool.BadInputException if there is none
     */
    default Outline outline(String id) {
        return new Outline(find(id), null, List.of(), 1, List.of());
    }

    /**
     * All that is kept of a session or a subagent, in order, with the usage of each reply before it. Ids are made up, long
     * texts are shortened, a shell call has no tool, and times are within an hour. By default there is none.
     *
     * @since 1.1
     */
    default List<Entry> entries(About conversation) {
        return List.of();
    }

    /** One part of an outline's conversation; empty if it was forgotten. */
    default List<Block> part(About conversation, int number) {
        return read(conversation).turns().stream()
                .map(turn -> new Block(turn.byUser() ? Kind.PROMPT : Kind.ANSWER, turn.text()))
                .toList();
    }
}
