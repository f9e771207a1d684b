package dev.kcp.runtime.server.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.agent.HookInput;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.TimeZones;
import dev.kcp.runtime.client.wire.Connection;
import dev.kcp.runtime.client.wire.Frame;
import dev.kcp.runtime.server.cli.Cli;
import dev.kcp.runtime.server.cli.Console;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One client's connection. Hooks are answered on this thread, for speed. Commands and MCP requests get another, so that
 * this one sees the client leave and can interrupt them.
 */
final class ClientHandler {
    private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(30);

    private interface Work {
        void run() throws IOException;
    }

    private final Connection connection;
    private final DaemonContext daemon;
    private final BlockingQueue<byte[]> input = new LinkedBlockingQueue<>();
    private @Nullable Future<?> currentRequest;
    private boolean inUse;

    ClientHandler(Connection connection, DaemonContext daemon) {
        this.connection = connection;
        this.daemon = daemon;
    }

    void serve() {
        try {
            Frame hello = connection.receive(Deadline.in(HANDSHAKE_TIMEOUT));
            connection.send(Frame.ofTexts(Frame.Kind.READY, List.of(Frame.PROTOCOL)), Deadline.in(HANDSHAKE_TIMEOUT));
            if (hello.kind() == Frame.Kind.HELLO && hello.text(0).equals(Frame.PROTOCOL)) {
                Invocation caller =
                        Invocation.of(hello.texts().subList(1, hello.fields().size()));
                while (true) {
                    dispatch(connection.receive(Deadline.NEVER), caller);
                }
            }
        } catch (IOException _) {
            // The client has left, which is how every conversation ends.
        } finally {
            if (inUse) {
                daemon.noteActivity();
            }
            if (currentRequest != null) {
                currentRequest.cancel(true);
            }
        }
    }

    private void dispatch(Frame frame, Invocation caller) throws IOException {
        // Asking whether the daemon runs must not be what keeps it running.
        inUse = frame.kind() != Frame.Kind.COMMAND || !frame.texts().contains(Cli.STATUS);
        if (inUse) {
            daemon.noteActivity();
        }
        switch (frame.kind()) {
            case HOOK -> reply(daemon.hook(frame, HookInput.Channel.COMMAND, caller), "");
            case HOOK_ARGUMENTS -> {
                if (daemon.isStillStarting(frame)) {
                    connection.send(Frame.of(Frame.Kind.STARTING), Deadline.NEVER);
                } else {
                    reply(daemon.hook(frame, HookInput.Channel.MCP, caller), daemon.toolsFingerprint());
                }
            }
            case LATE_HOOK -> reply(daemon.hook(frame, HookInput.Channel.LATE, caller), "");

            case MCP ->
                begin(() -> {
                    if (daemon.isStillStarting(frame)) {
                        connection.send(Frame.of(Frame.Kind.STARTING), Deadline.NEVER);
                    } else {
                        reply(
                                Times.in(
                                        TimeZones.of(caller), () -> daemon.mcp().answer(frame.text(0), caller)),
                                daemon.toolsFingerprint());
                    }
                });
            case COMMAND -> begin(() -> command(frame.texts(), caller));
            case INPUT -> input.add(frame.bytes(0));
            case STOP -> daemon.stopDaemon();
            default -> throw new IOException("a client does not send " + frame.kind());
        }
    }

    private void begin(Work work) {
        currentRequest = daemon.threads.submit(() -> {
            try {
                work.run();
            } catch (IOException _) {
                connection.close();
            } catch (RuntimeException | Error e) {
                System.getLogger("kcp").log(System.Logger.Level.ERROR, "a request failed", e);
                daemon.faults().add("a request failed: " + Text.cause(e));
                connection.close();
            }
        });
    }

    private void command(List<String> words, Invocation caller) throws IOException {
        var streams = new RemoteStreams(connection, input);
        var console = new Console(
                caller, streams.input(), streams.output(Frame.Kind.OUTPUT), streams.output(Frame.Kind.ERROR));
        int status = Times.in(TimeZones.of(caller), () -> daemon.command(console, words));
        connection.send(Frame.ofTexts(Frame.Kind.EXIT, List.of(Integer.toString(status))), Deadline.NEVER);
    }

    /** Takes the tools' fingerprint, which is empty unless the client is {@code kcp mcp}: it is slow to compute in a new daemon. */
    private void reply(byte[] content, String tools) throws IOException {
        connection.send(Frame.of(Frame.Kind.REPLY, content, tools.getBytes(UTF_8)), Deadline.NEVER);
    }
}
