package dev.kcp.runtime.server.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.client.wire.Connection;
import dev.kcp.runtime.client.wire.Frame;
import dev.kcp.runtime.pipeline.Hooks;
import dev.kcp.runtime.server.cli.Cli;
import dev.kcp.runtime.server.cli.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One client's connection. Hooks are answered on this thread, for speed. Commands and MCP requests get another, so that
 * this one sees the client leave and can interrupt them.
 */
final class ClientHandler {
    private static final Duration TO_GREET = Duration.ofSeconds(30);

    private interface Work {
        void run() throws IOException;
    }

    private final Connection connection;
    private final DaemonContext requests;
    private final BlockingQueue<byte[]> input = new LinkedBlockingQueue<>();
    private @Nullable Future<?> underWay;
    private boolean inUse;

    ClientHandler(Connection connection, DaemonContext requests) {
        this.connection = connection;
        this.requests = requests;
    }

    void serve() {
        try {
            Frame hello = connection.receive(Deadline.in(TO_GREET));
            connection.send(Frame.ofTexts(Frame.Kind.READY, List.of(Frame.PROTOCOL)), Deadline.in(TO_GREET));
            if (hello.kind() == Frame.Kind.HELLO && hello.text(0).equals(Frame.PROTOCOL)) {
                Invocation caller = invocation(hello.texts());
                while (true) {
                    dispatch(connection.receive(Deadline.NEVER), caller);
                }
            }
        } catch (IOException _) {
            // The client has left, which is how every conversation ends.
        } finally {
            if (inUse) {
                requests.noteActivity();
            }
            if (underWay != null) {
                underWay.cancel(true);
            }
        }
    }

    private void dispatch(Frame frame, Invocation caller) throws IOException {
        // Asking whether the daemon runs must not be what keeps it running.
        inUse = frame.kind() != Frame.Kind.COMMAND || !frame.texts().contains(Cli.STATUS);
        if (inUse) {
            requests.noteActivity();
        }
        switch (frame.kind()) {
            case HOOK -> reply(hook(frame, caller), "");
            case HOOK_ARGUMENTS -> reply(hook(frame, caller), requests.toolsFingerprint());
            case TRAP -> reply(trap(frame, caller), "");
            case MCP -> begin(() -> reply(requests.mcp().answer(frame.text(0), caller), requests.toolsFingerprint()));
            case COMMAND -> begin(() -> command(frame.texts(), caller));
            case INPUT -> input.add(frame.bytes(0));
            case STOP -> requests.stopDaemon();
            default -> throw new IOException("a client does not send " + frame.kind());
        }
    }

    private byte[] hook(Frame frame, Invocation caller) throws IOException {
        Hooks hooks = requests.platform().hooks();
        return requests.admit(() -> hooks.answer(
                        frame.bytes(1),
                        frame.kind() == Frame.Kind.HOOK_ARGUMENTS,
                        caller,
                        Deadline.parse(frame.text(0))))
                .getBytes(UTF_8);
    }

    private byte[] trap(Frame frame, Invocation caller) {
        return requests.platform()
                .hooks()
                .trap(
                        Integer.parseInt(frame.text(1)),
                        Path.of(frame.text(2)),
                        frame.text(3),
                        caller,
                        Deadline.parse(frame.text(0)))
                .getBytes(UTF_8);
    }

    private void begin(Work work) {
        underWay = requests.threads().submit(() -> {
            try {
                work.run();
            } catch (IOException _) {
                connection.close();
            } catch (RuntimeException | Error e) {
                System.getLogger("kcp").log(System.Logger.Level.ERROR, "a request failed", e);
                requests.platform().faults().add("a request failed: " + Text.cause(e));
                connection.close();
            }
        });
    }

    private void command(List<String> words, Invocation caller) throws IOException {
        var streams = new RemoteStreams(connection, input);
        var console = new Console(
                caller, streams.input(), streams.output(Frame.Kind.OUTPUT), streams.output(Frame.Kind.ERROR));
        int status = Cli.inDaemon(requests.platform(), console, words);
        // A port that the command turned on is open when it returns.
        requests.http().apply();
        connection.send(Frame.ofTexts(Frame.Kind.EXIT, List.of(Integer.toString(status))), Deadline.NEVER);
    }

    /** Only {@code kcp mcp} has use for the tools' fingerprint, which takes a new daemon a while. */
    private void reply(byte[] content, String tools) throws IOException {
        connection.send(Frame.of(Frame.Kind.REPLY, content, tools.getBytes(UTF_8)), Deadline.NEVER);
    }

    private static Invocation invocation(List<String> hello) {
        var environment = new HashMap<String, String>();
        for (int at = 2; at + 1 < hello.size(); at += 2) {
            environment.put(hello.get(at), hello.get(at + 1));
        }
        return new Invocation(Path.of(hello.get(1)), Map.copyOf(environment));
    }
}
