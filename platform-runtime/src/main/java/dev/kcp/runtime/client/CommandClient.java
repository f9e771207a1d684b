package dev.kcp.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.client.wire.Connection;
import dev.kcp.runtime.client.wire.Frame;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Has the daemon run a command line, and relays its standard streams. */
public record CommandClient(DaemonLink link, OutputStream errors) {
    private static final Duration CONNECT = Duration.ofSeconds(15);

    /** The exit code of a program whose reader has gone, as in {@code kcp show ID | head}. */
    private static final int BROKEN_PIPE = 141;

    /** Runs the command and returns its exit code. A daemon that cannot be reached gets one line and exit code 1. */
    public int run(List<String> words, InputStream in, OutputStream out) throws IOException {
        try {
            return run(words, in, out, Deadline.NEVER);
        } catch (IOException e) {
            report(e, "Run 'kcp daemon stop' and try again.");
            return 1;
        }
    }

    int run(List<String> words, InputStream in, OutputStream out, Deadline deadline) throws IOException {
        try (Connection connection = link.connect(deadline.orEarlier(Deadline.in(CONNECT)))) {
            connection.send(Frame.ofTexts(Frame.Kind.COMMAND, words), deadline);
            while (true) {
                Frame frame = connection.receive(deadline);
                if (frame.kind() == Frame.Kind.EXIT) {
                    return Integer.parseInt(frame.text(0));
                }
                if (frame.kind() == Frame.Kind.WANT_INPUT) {
                    var chunk = new byte[256 * 1024];
                    int size = Math.max(0, in.read(chunk));
                    connection.send(Frame.of(Frame.Kind.INPUT, Arrays.copyOf(chunk, size)), deadline);
                } else if (!write(frame.kind() == Frame.Kind.OUTPUT ? out : errors, frame.bytes(0))) {
                    return BROKEN_PIPE;
                }
            }
        }
    }

    void report(IOException failure, String advice) throws IOException {
        String line = failure instanceof ProgramGoneException
                ? String.valueOf(failure.getMessage())
                : "the daemon did not answer (" + Text.cause(failure) + "). " + advice;
        errors.write(("kcp: " + line + "\n").getBytes(UTF_8));
    }

    static boolean write(OutputStream stream, byte[] bytes) {
        try {
            stream.write(bytes);
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
