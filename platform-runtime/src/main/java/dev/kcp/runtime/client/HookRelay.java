package dev.kcp.runtime.client;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.client.wire.Connection;
import dev.kcp.runtime.client.wire.Frame;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;

/** Carries hook requests to the daemon within a deadline, and gives no answer rather than fail. Thread-safe. */
final class HookRelay {
    /** After a missed deadline, calls wait only this long for a while: a stopped daemon must not slow every one. */
    private static final Duration SHORT_DEADLINE = Duration.ofMillis(250);

    private static final Duration IMPATIENCE = Duration.ofSeconds(30);
    private static final Duration BRIEF = Duration.ofMillis(2);

    /** So much fits the buffer of any socket. */
    private static final int SENT_AT_ONCE = 8_000;

    private static final int MAX_IDLE = 4;
    private static final int MAX_ATTEMPTS = 3;

    private final DaemonLink link;
    private final FaultLog faults;
    private final BlockingDeque<Connection> idle = new LinkedBlockingDeque<>(MAX_IDLE);
    private final LateHooks late;
    private volatile boolean startWasLate;
    private volatile Deadline impatientUntil = new Deadline(0);

    HookRelay(DaemonLink link, FaultLog faults) {
        this.link = link;
        this.faults = faults;
        this.late = new LateHooks(link);
    }

    /** Returns once the hooks that missed the daemon's start have been delivered or given up. */
    void finish() throws InterruptedException {
        late.await();
    }

    Optional<Frame> ask(Frame.Kind kind, HookTimeouts timeouts, byte[] payload) {
        return ask(kind, timeouts, payload, () -> {});
    }

    /** Calls {@code beforeWaiting}, perhaps more than once, before any wait that is not brief. */
    Optional<Frame> ask(Frame.Kind kind, HookTimeouts timeouts, byte[] payload, Runnable beforeWaiting) {
        boolean impatient = !impatientUntil.hasPassed();
        Deadline deadline = Deadline.in(impatient ? SHORT_DEADLINE : timeouts.forReply());
        Deadline forStart = Deadline.in(timeouts.forStart()).orEarlier(deadline);
        try {
            if (payload.length > JsonLimits.MAX_BYTES) {
                throw new IOException("the payload is over 128 MB");
            }
            // A daemon serves its open connections for a moment after its home has gone, and would write there again.
            link.requireProgram();
            Frame reply = exchange(
                    Frame.of(kind, deadline.encode(), payload, forStart.encode()), forStart, deadline, beforeWaiting);
            if (reply.kind() == Frame.Kind.STARTING) {
                throw new LateStartException();
            }
            impatientUntil = new Deadline(0);
            startWasLate = false;
            return Optional.of(reply);
        } catch (ProgramGoneException _) {
            impatientUntil = new Deadline(0);
        } catch (LateStartException e) {
            if (!startWasLate) {
                fault("a hook got no answer from the daemon: " + e.getMessage());
            }
            startWasLate = true;
            if (kind == Frame.Kind.HOOK_ARGUMENTS) {
                late.add(payload);
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            if (!impatient) {
                impatientUntil = e instanceof SocketTimeoutException ? Deadline.in(IMPATIENCE) : impatientUntil;
                fault("a hook got no answer from the daemon: " + Text.cause(e));
            }
        }
        return Optional.empty();
    }

    void fault(String what) {
        try {
            link.requireProgram();
            faults.add(what);
        } catch (ProgramGoneException | LinkageError _) {
            // The program has been removed, so no doctor will read the log, and a purged home must stay empty.
        }
    }

    private Frame exchange(Frame request, Deadline forStart, Deadline deadline, Runnable beforeWaiting)
            throws IOException {
        Connection kept = idle.pollFirst();
        for (int attempt = 1; ; attempt++) {
            if (attempt > 1 || kept == null || request.bytes(1).length > SENT_AT_ONCE) {
                beforeWaiting.run();
            }
            Connection connection = attempt == 1 && kept != null ? kept : link.connect(forStart, deadline);
            try {
                return exchange(connection, request, deadline, beforeWaiting);
            } catch (IOException e) {
                // The daemon has ended since the connection was last used, or is just ending.
                if (e instanceof SocketTimeoutException || attempt == MAX_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private Frame exchange(Connection connection, Frame request, Deadline deadline, Runnable beforeWaiting)
            throws IOException {
        boolean kept = false;
        try {
            connection.send(request, deadline);
            if (!connection.answersWithin(BRIEF)) {
                beforeWaiting.run();
            }
            Frame reply = connection.receive(deadline);
            kept = idle.offerFirst(connection);
            return reply;
        } finally {
            if (!kept) {
                connection.close();
            }
        }
    }
}
