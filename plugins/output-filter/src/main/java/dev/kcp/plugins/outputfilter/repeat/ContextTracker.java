package dev.kcp.plugins.outputfilter.repeat;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tracks the outputs that are still in each agent's context. It is kept in memory only, and dropping any of it is safe. */
public final class ContextTracker {
    /** The client drops old results from a context without telling any hook, so nothing older is referred to. */
    private static final Duration MAX_AGE = Duration.ofMinutes(30);

    private static final long MAX_BYTES = 4 << 20;
    private static final int MAX_CONTEXTS = 200;
    private static final int MAX_QUESTION_LENGTH = 2_000;

    private record Context(String session, String agent) {
        static Context of(Session session) {
            return new Context(session.id(), requireNonNullElse(session.agentId(), ""));
        }
    }

    private record Key(Context context, String digest) {
        static Key of(Session session, ToolCall call) {
            String request = call.bashCommand()
                    .map(command -> session.folder() + "\0" + command.strip())
                    .orElseGet(() -> new TreeMap<>(call.input()).toString());
            return new Key(Context.of(session), call.tool() + Long.toHexString(LineHashes.hash(request)));
        }
    }

    /**
     * A context's latest answer.
     *
     * @param open the call's id until it has ended, since a settings hook and then the mod may both offer its output
     * @param abridged whether the same call, made next, gets everything
     * @param again whether it was itself such a call
     */
    private record Answer(Key key, String open, boolean abridged, boolean again, int length, long hash) {}

    private final SequencedMap<Key, Snapshot> runs = new LinkedHashMap<>();
    private final SequencedMap<Context, Answer> answers = new LinkedHashMap<>();
    private final SequencedMap<Context, String> questions = new LinkedHashMap<>();

    /** The runs that no hook has yet shown to have reached the agent. */
    private final Map<Key, Answer> unconfirmed = new HashMap<>();

    private long bytes;

    /** Whether the call repeats the one just before it, whose answer was abridged. */
    public synchronized boolean asksAgain(Session session, ToolCall call) {
        Answer last = answers.get(Context.of(session));
        return last != null
                && last.key().equals(Key.of(session, call))
                && (isOpen(last, call) ? last.again() : last.abridged());
    }

    /** The latest prompt and search patterns. */
    public synchronized String question(Session session) {
        return questions.getOrDefault(Context.of(session), "");
    }

    public synchronized void notePrompt(Session session, String prompt) {
        remember(questions, Context.of(session), Text.truncate(prompt, MAX_QUESTION_LENGTH));
    }

    /** Takes what a call's end shows the agent to have got. If that is not what was noted, the run is forgotten. */
    public synchronized void noteEnd(Session session, ToolCall call, ToolResult result) {
        Key key = Key.of(session, call);
        Answer sent = unconfirmed.remove(key);
        String got = result.text().strip();
        boolean arrived = sent != null
                && got.length() >= sent.length()
                && LineHashes.hash(got.substring(0, sent.length())) == sent.hash();
        if (!arrived) {
            drop(key);
        }
        Answer last = answers.remove(key.context());
        if (last != null && last.key().equals(key) && last.abridged() && result.originalId() != null) {
            answers.put(key.context(), new Answer(key, "", true, false, 0, 0));
        }
        // Tools that list files by a pattern have no kind of their own.
        Optional<String> pattern =
                call.kind() == ToolCall.Kind.SEARCH ? Optional.of(call.subject()) : call.text("pattern");
        pattern.ifPresent(words -> notePrompt(session, words + " " + question(session)));
    }

    /** After a compaction, and at a session's start and end. Any of its subagents may be the one that was compacted. */
    public synchronized void clear(Session session) {
        List.copyOf(runs.keySet()).stream()
                .filter(key -> key.context().session().equals(session.id()))
                .forEach(this::drop);
        answers.keySet().removeIf(context -> context.session().equals(session.id()));
        questions.keySet().removeIf(context -> context.session().equals(session.id()));
    }

    /** At a fold. Any earlier run may become a stub, and a run that is kept may itself refer to such a one. */
    public synchronized void forgetRuns(Session session) {
        List.copyOf(runs.keySet()).stream()
                .filter(key -> key.context().equals(Context.of(session)))
                .forEach(this::drop);
    }

    /** Whether this very call's output has come by before. */
    synchronized boolean hasAnswered(Session session, ToolCall call) {
        Answer sent = unconfirmed.get(Key.of(session, call));
        return sent != null && isOpen(sent, call);
    }

    /** The run before this one. One that a hook has begun and not seen to its end may never have arrived. */
    synchronized Optional<Snapshot> earlier(Session session, ToolCall call, Instant now) {
        Key key = Key.of(session, call);
        Answer sent = unconfirmed.get(key);
        return Optional.ofNullable(runs.get(key))
                .filter(run -> (sent == null || sent.open().isEmpty())
                        && run.since.plus(MAX_AGE).isAfter(now));
    }

    synchronized void noteAnswer(
            Session session, ToolCall call, @Nullable Snapshot run, String shown, boolean abridged) {
        Key key = Key.of(session, call);
        String text = run == null ? "" : shown.strip();
        var answer =
                new Answer(key, call.id(), abridged, asksAgain(session, call), text.length(), LineHashes.hash(text));
        remember(answers, key.context(), answer);
        drop(key);
        if (run != null) {
            runs.put(key, run);
            unconfirmed.put(key, answer);
            bytes += run.weight;
        }
        while (bytes > MAX_BYTES) {
            drop(runs.firstEntry().getKey());
        }
    }

    private void drop(Key key) {
        Snapshot run = runs.remove(key);
        unconfirmed.remove(key);
        bytes -= run == null ? 0 : run.weight;
    }

    private static boolean isOpen(Answer answer, ToolCall call) {
        return !call.id().isEmpty() && answer.open().equals(call.id());
    }

    private static <V> void remember(SequencedMap<Context, V> map, Context context, V value) {
        map.putLast(context, value);
        if (map.size() > MAX_CONTEXTS) {
            map.pollFirstEntry();
        }
    }
}
