package dev.kcp.plugins.claudecode.hook;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Gets all of a failing command's output, of which the client keeps only the start. While a command runs, the client has its
 * output in a file, which it then reads and deletes; a process that has opened the file can still read it.
 *
 * <p>The folder is polled, since the JDK's watcher takes seconds on macOS: quickly until each call has a file, and then slowly.
 */
public final class HeldOutputs implements AutoCloseable {
    /**
     * A whole output.
     *
     * @param preamble what the client has written before it
     */
    public record Whole(Hook.Source source, String preamble) {}

    private static final long QUICK_MILLIS = 3;
    private static final long SLOW_MILLIS = 250;

    /** A call that has no file by then is waiting for a user who is away, or was denied. */
    private static final Duration QUICK_FOR = Duration.ofMinutes(10);

    /** A client that is killed ends none of its calls. */
    private static final Duration MAX_CALL = Duration.ofHours(2);

    /** Of the sessions that await a file, only the latest are polled quickly, since hooks wait while that runs. */
    private static final int MAX_QUICK = 8;

    private static final int MAX_FILES = 64;

    private record Call(Session session, long tick, Instant began) {}

    /** One session's folders. */
    private static final class Watch {
        final Set<Path> folders;
        final Map<String, Call> calls = new HashMap<>();
        final Set<Path> known = new HashSet<>();
        final List<HeldFile> files = new ArrayList<>();

        Watch(Set<Path> folders) {
            this.folders = folders;
        }

        /** The output files that have come since the last look. */
        List<Path> look() {
            var fresh = new ArrayList<Path>();
            for (Path folder : folders) {
                for (String name : requireNonNullElse(folder.toFile().list(), new String[0])) {
                    if (name.endsWith(".output") && known.add(folder.resolve(name))) {
                        fresh.add(folder.resolve(name));
                    }
                }
            }
            return fresh;
        }
    }

    private final InstantSource clock;
    private final SequencedMap<String, Watch> watches = new LinkedHashMap<>();
    private @Nullable Thread poller;
    private boolean isPollingQuickly;

    /** Orders the beginnings of calls and the files. */
    private long tick;

    public HeldOutputs(InstantSource clock) {
        this.clock = clock;
    }

    /** A command is about to run, and will write to one of these folders. */
    public synchronized void begin(Session session, String callId, Set<Path> folders) {
        if (folders.isEmpty()) {
            return;
        }
        Watch watch = watches.computeIfAbsent(session.id(), _ -> new Watch(folders));
        if (watch.calls.isEmpty()) {
            var _ = watch.look();
        } else {
            hold(watch);
        }
        watch.calls.put(callId, new Call(session, ++tick, clock.instant()));
        if (poller == null) {
            poller = Thread.ofPlatform().name("held-outputs").daemon().start(this::poll);
        }
        if (!isPollingQuickly) {
            notifyAll();
        }
    }

    /**
     * Ends a call that failed, and hands over its output if this text is the client's cut of it. Of commands that ran at once
     * and differ only in what the client left out, none is handed over.
     */
    public synchronized Optional<Whole> take(Session session, String callId, String text) {
        Watch watch = watches.get(session.id());
        Call call = watch == null ? null : watch.calls.get(callId);
        try {
            if (watch == null || call == null || !ClientCut.mayBe(text)) {
                return Optional.empty();
            }
            hold(watch);
            var matches = new LinkedHashMap<HeldFile, String>();
            for (HeldFile file : watch.files) {
                Optional<String> preamble =
                        file.since > call.tick() ? ClientCut.preambleOf(text, file.start()) : Optional.empty();
                preamble.ifPresent(words -> matches.put(file, words));
            }
            // A command's own first line could pass for the client's preamble to another output, which lacks only that
            // line.
            if (matches.containsValue("")) {
                matches.values().removeIf(preamble -> !preamble.isEmpty());
            }
            var ends = new HashSet<String>();
            for (HeldFile file : matches.keySet()) {
                ends.add(file.end());
            }
            // A file that was in doubt stays, so that the other command is in doubt too.
            if (ends.size() != 1) {
                return Optional.empty();
            }
            watch.files.remove(matches.firstEntry().getKey());
            return Optional.of(new Whole(
                    matches.firstEntry().getKey(), matches.firstEntry().getValue()));
        } catch (IOException _) {
            return Optional.empty();
        } finally {
            end(session, callId);
        }
    }

    /** Ends a call, and lets go of the files that no other call can have written. */
    public synchronized void end(Session session, String callId) {
        endCalls(session.id(), (id, _) -> id.equals(callId));
    }

    /** Ends all calls of a context, among them those that were denied. */
    public synchronized void endAll(Session session) {
        endCalls(session.id(), (_, call) -> Objects.equals(call.session().agentId(), session.agentId()));
    }

    @Override
    public synchronized void close() {
        List.copyOf(watches.keySet()).forEach(session -> endCalls(session, (_, _) -> true));
        if (poller != null) {
            poller.interrupt();
            poller = null;
        }
    }

    private void endCalls(String sessionId, BiPredicate<String, Call> which) {
        Watch watch = watches.get(sessionId);
        if (watch == null) {
            return;
        }
        watch.calls.entrySet().removeIf(call -> which.test(call.getKey(), call.getValue()));
        long oldest = watch.calls.values().stream().mapToLong(Call::tick).min().orElse(Long.MAX_VALUE);
        while (!watch.files.isEmpty() && watch.files.getFirst().since < oldest) {
            watch.files.removeFirst().close();
        }
        if (watch.calls.isEmpty()) {
            watches.remove(sessionId);
        }
    }

    private synchronized void poll() {
        try {
            for (long lastSweep = 0; ; ) {
                Instant now = clock.instant();
                if (Math.abs(System.nanoTime() - lastSweep)
                        >= Duration.ofMillis(SLOW_MILLIS).toNanos()) {
                    lastSweep = System.nanoTime();
                    List.copyOf(watches.keySet())
                            .forEach(session -> endCalls(
                                    session,
                                    (_, call) -> call.began().plus(MAX_CALL).isBefore(now)));
                    watches.values().forEach(this::hold);
                }
                List<Watch> expecting = watches.sequencedValues().reversed().stream()
                        .filter(watch -> expectsAFile(watch, now))
                        .limit(MAX_QUICK)
                        .toList();
                expecting.forEach(this::hold);
                isPollingQuickly = !expecting.isEmpty();
                wait(isPollingQuickly ? QUICK_MILLIS : watches.isEmpty() ? 0 : SLOW_MILLIS);
            }
        } catch (InterruptedException _) {
            // The plugin is stopping.
        }
    }

    /** Whether, since some recent call began, fewer files have come than calls have begun. */
    private static boolean expectsAFile(Watch watch, Instant now) {
        return watch.calls.values().stream()
                .filter(call -> call.began().plus(QUICK_FOR).isAfter(now))
                .anyMatch(call -> watch.files.stream()
                                .filter(file -> file.since > call.tick())
                                .count()
                        < watch.calls.values().stream()
                                .filter(other -> other.tick() >= call.tick())
                                .count());
    }

    private void hold(Watch watch) {
        for (Path file : watch.look()) {
            try {
                // A subagent's file is a link to its transcript, and opening a pipe would never end.
                if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                    watch.files.add(new HeldFile(file, ++tick));
                }
            } catch (IOException _) {
                // The command has ended already.
            }
            if (watch.files.size() > MAX_FILES) {
                watch.files.removeFirst().close();
            }
        }
    }
}
