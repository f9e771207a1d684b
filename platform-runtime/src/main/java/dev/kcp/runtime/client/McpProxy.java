package dev.kcp.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.kcp.api.service.ReplyListener;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.base.LineReader;
import dev.kcp.runtime.client.wire.Connection;
import dev.kcp.runtime.client.wire.Frame;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * {@code kcp mcp}: stands between an MCP client and the daemon, and outlives any daemon.
 *
 * <p>The daemon's MCP server keeps no state for a connection, so after a restart the client's first {@code initialize}
 * still holds. When there is no daemon to be had, the proxy answers by itself: a client that sees its server fail
 * gives up on it, and on its hooks, for the rest of the session.
 */
final class McpProxy {
    private static final Duration CONNECT = Duration.ofSeconds(10);
    private static final Duration GRACE = Duration.ofMillis(600);
    private static final Duration GREETING = Duration.ofMillis(150);
    private static final Duration LAST_REPLIES = Duration.ofSeconds(15);
    private static final Duration SLOW_START = Duration.ofMinutes(5);
    private static final byte[] PING = "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"ping\"}".getBytes(UTF_8);
    private static final int PARSE_ERROR = -32700;
    private static final int INVALID_REQUEST = -32600;
    private static final int METHOD_NOT_FOUND = -32601;
    private static final String NO_TOOLS = "none";
    private static final byte[] TOOLS_CHANGED =
            "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/tools/list_changed\"}".getBytes(UTF_8);

    private final DaemonLink link;
    private final HookRelay hooks;
    private final OutputStream out;
    private final CountDownLatch inputEnded = new CountDownLatch(1);
    private final ExecutorService workers = Executors.newCachedThreadPool();

    /** The requests under way, by id. Interrupting one closes its connection, which stops its work in the daemon. */
    private final Map<String, Future<?>> running = new ConcurrentHashMap<>();

    /** The fingerprint of the tools that the client was last told of; empty until it asks. */
    private final AtomicReference<String> listedTools = new AtomicReference<>("");

    private volatile boolean hasHooks;

    /** How long the latest hook before a call took. */
    private volatile Duration beforeLastCall = Duration.ZERO;

    /** Until when the requests by which a client connects wait for a starting daemon, all together; null for no such limit. */
    private final @Nullable Deadline forHandshake;

    /** With {@code carriesHooks}, the client's first prompt waits until it is connected. That runs beside the session's start. */
    McpProxy(DaemonLink link, HookRelay hooks, OutputStream out, boolean carriesHooks) {
        forHandshake =
                carriesHooks ? Deadline.in(HookTimeouts.SESSION_START.forStart().plus(GRACE)) : null;
        this.link = link;
        this.hooks = hooks;
        this.out = out;
        link.tell(
                ReplyListener.CONNECTION,
                "mcp-".concat(Long.toHexString(ThreadLocalRandom.current().nextLong())));
    }

    /** Serves until the input ends and the requests that came before that are answered. */
    void run(InputStream in) throws InterruptedException {
        workers.execute(() -> lead(new LineReader(in, JsonLimits.MAX_BYTES)));
        inputEnded.await();
        workers.shutdown();
        workers.awaitTermination(LAST_REPLIES.toMillis(), TimeUnit.MILLISECONDS);
        hooks.finish();
    }

    /**
     * Reads requests, and answers hooks on this thread: the agent waits for each, and waking another thread takes as long as
     * most do. Only if one is slow does another thread take over the reading.
     */
    private void lead(LineReader lines) {
        try {
            for (byte[] line = lines.next(); line != null; line = lines.next()) {
                RpcMessage message = parse(line);
                if (message != null && message.isHook()) {
                    var relieved = new AtomicBoolean();
                    hook(message, () -> {
                        if (!relieved.getAndSet(true)) {
                            workers.execute(() -> lead(lines));
                        }
                    });
                    if (relieved.get()) {
                        return;
                    }
                } else if (message != null) {
                    route(message);
                }
            }
        } catch (IOException | OutOfMemoryError e) {
            hooks.fault("kcp mcp could not read on: " + Text.cause(e));
        }
        inputEnded.countDown();
    }

    private @Nullable RpcMessage parse(byte[] line) {
        try {
            return isBlank(line) ? null : RpcMessage.parse(line);
        } catch (IOException e) {
            boolean tooLarge = e instanceof StreamConstraintsException || line.length == JsonLimits.MAX_BYTES;
            send(Messages.error(
                    "null",
                    PARSE_ERROR,
                    tooLarge ? "The message is " + JsonLimits.WORDS + "." : "Each line must be one JSON-RPC message."));
            return null;
        }
    }

    private static boolean isBlank(byte[] line) {
        for (byte character : line) {
            if (!Character.isWhitespace(character)) {
                return false;
            }
        }
        return true;
    }

    /** Other notifications than a cancellation, and responses, mean nothing to a server without state. */
    private void route(RpcMessage message) {
        if (!message.clientName().isEmpty()) {
            link.tell(Invocation.CLIENT_NAME, message.clientName());
        }
        if (!message.clientVersion().isEmpty()) {
            link.tell(Invocation.CLIENT_VERSION, message.clientVersion());
        }
        if (!message.defect().isEmpty()) {
            refuse(message, message.defect());
        } else if (message.method().equals("notifications/cancelled")
                && message.id().isEmpty()) {
            Optional.ofNullable(running.remove(message.cancelledId())).ifPresent(request -> request.cancel(true));
        } else if (!message.id().isEmpty() && !message.method().isEmpty()) {
            var request = new FutureTask<>(() -> forward(message), true);
            if (running.putIfAbsent(message.id(), request) == null) {
                workers.execute(request);
            } else {
                refuse(message, "a request with this id is still running");
            }
        }
    }

    private void refuse(RpcMessage message, String cause) {
        send(Messages.error(
                message.id().isEmpty() ? "null" : message.id(), INVALID_REQUEST, "Invalid request: " + cause));
    }

    private void hook(RpcMessage message, Runnable beforeWaiting) {
        if (!hasHooks) {
            // The hooks name the session, so the connection need not stand for one.
            hasHooks = true;
            link.tell(ReplyListener.CONNECTION, "");
        }
        Duration waited = message.hookEvent().startsWith("PostToolUse") ? beforeLastCall : Duration.ZERO;
        HookTimeouts timeouts = link.isBeingUpgraded() ? HookTimeouts.IN_UPGRADE : HookTimeouts.ofServer(waited);
        long began = System.nanoTime();
        Optional<Frame> reply = hooks.ask(Frame.Kind.HOOK_ARGUMENTS, timeouts, message.arguments(), beforeWaiting);
        if (message.hookEvent().equals("PreToolUse")) {
            beforeLastCall = Duration.ofNanos(System.nanoTime() - began);
        }
        String text = reply.map(frame -> frame.text(0)).orElse("{}");
        // The client prints this hook's reply for the user, whatever it is.
        boolean silent = message.hookEvent().equals("PreCompact") && text.equals("{}");
        send(Messages.toolResult(message.id(), silent ? "" : text, false));
        reply.ifPresent(frame -> noteTools(frame.text(1)));
    }

    private void forward(RpcMessage message) {
        byte[] answer;
        String tools;
        boolean isLate = false;
        try (Closeable _ = link.beginCall(Deadline.in(CONNECT))) {
            Frame reply = ask(message.line(), isHandshake(message) ? forHandshake : null, Deadline.in(CONNECT));
            answer = reply.bytes(0);
            tools = reply.text(1);
        } catch (IOException | RuntimeException | LinkageError e) {
            answer = answerAlone(message, e);
            tools = NO_TOOLS;
            isLate = e instanceof LateStartException;
        }
        if (message.method().equals("tools/list")) {
            listedTools.set(tools);
        }
        if (running.remove(message.id()) != null) {
            send(answer);
        }
        if (!tools.equals(NO_TOOLS)) {
            noteTools(tools);
        } else if (isLate && message.method().equals("tools/list")) {
            Thread.ofPlatform().name("await-tools").daemon().start(this::awaitTools);
        }
    }

    /** Once the client has had the tools, it asks again only because they have changed, and nothing waits for that. */
    private boolean isHandshake(RpcMessage message) {
        return listedTools.get().isEmpty() && !message.method().equals("tools/call");
    }

    /** Without {@code forStart}, it waits for the plugins for as long as they take. */
    private Frame ask(byte[] line, @Nullable Deadline forStart, Deadline forConnection) throws IOException {
        try (Connection connection = forStart == null ? link.connect(forConnection) : connectSoon(forStart)) {
            connection.send(
                    forStart == null
                            ? Frame.of(Frame.Kind.MCP, line)
                            : Frame.of(Frame.Kind.MCP, line, new byte[0], forStart.encode()),
                    forConnection);
            Frame reply = connection.receive(Deadline.NEVER);
            if (reply.kind() == Frame.Kind.STARTING) {
                throw new LateStartException();
            }
            return reply;
        }
    }

    /** A daemon that runs but does not greet is as late as one that is starting. */
    private Connection connectSoon(Deadline forStart) throws IOException {
        try {
            return link.connect(forStart, forStart.hasPassed() ? Deadline.in(GREETING) : forStart);
        } catch (SocketTimeoutException _) {
            throw new LateStartException();
        }
    }

    /** The client was told of no tools, so it must hear when the daemon is up. */
    private void awaitTools() {
        try {
            noteTools(ask(PING, null, Deadline.in(SLOW_START)).text(1));
        } catch (IOException | RuntimeException | LinkageError _) {
            // The next hook that is answered announces the tools.
        }
    }

    private static byte[] answerAlone(RpcMessage message, Throwable failure) {
        return switch (message.method()) {
            case "initialize" ->
                Messages.result(
                        message.id(),
                        "{\"protocolVersion\":" + Messages.quote(message.protocolVersion())
                                + ",\"capabilities\":{\"tools\":{\"listChanged\":true}},\"serverInfo\":{\"name\":\"kcp\",\"version\":\"unknown\"}}");
            case "tools/list" -> Messages.result(message.id(), "{\"tools\":[]}");
            case "ping" -> Messages.result(message.id(), "{}");
            case "tools/call" ->
                Messages.toolResult(
                        message.id(),
                        failure instanceof ProgramGoneException
                                ? String.valueOf(failure.getMessage())
                                : "kcp's daemon did not answer (" + Text.cause(failure)
                                        + "). The next call starts it again.",
                        true);
            default -> Messages.error(message.id(), METHOD_NOT_FOUND, "Method not found: " + message.method());
        };
    }

    private void noteTools(String tools) {
        String listed = listedTools.get();
        if (!listed.isEmpty() && !listed.equals(tools) && listedTools.compareAndSet(listed, tools)) {
            send(TOOLS_CHANGED);
        }
    }

    private void send(byte[] message) {
        try {
            Messages.writeLine(out, message);
        } catch (IOException _) {
            // The client has gone, and its end of our input closes with it.
        }
    }
}
