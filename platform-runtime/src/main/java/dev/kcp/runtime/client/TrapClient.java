package dev.kcp.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.client.wire.Frame;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;

/**
 * {@code kcp trap}: shortens the file that the client is about to read a failing command's output from. The daemon
 * only proposes the text. Writing it here means that nothing touches the file once the shell has exited.
 */
final class TrapClient {
    private TrapClient() {}

    static void run(HookRelay relay, String exitCode, Path output, String script) {
        FileStamp before = FileStamp.of(output);
        String payload = "{\"exit_code\":" + Messages.quote(exitCode) + ",\"output\":"
                + Messages.quote(output.toString()) + ",\"script\":" + Messages.quote(script) + "}";
        Optional<Frame> reply = relay.ask(Frame.Kind.TRAP, Deadline.FOR_A_HOOK, payload.getBytes(UTF_8));
        String text = reply.isPresent() ? string(reply.get().bytes(0)) : "";
        // A process that the command left behind may have written more, which is not in the stored original.
        if (text.isEmpty() || !FileStamp.of(output).equals(before)) {
            return;
        }
        // In place, since the client holds the file open, and overwriting first, which needs no free space.
        try (var file = new RandomAccessFile(output.toFile(), "rw")) {
            file.write(text.getBytes(UTF_8));
            file.setLength(file.getFilePointer());
        } catch (IOException e) {
            relay.fault("the output of a failing command could not be rewritten: " + Text.cause(e));
        }
    }

    /** A reply that is a JSON string; otherwise empty. */
    private static String string(byte[] reply) {
        try (JsonParser parser = Messages.JSON.createParser(reply)) {
            return parser.nextToken() == JsonToken.VALUE_STRING ? parser.getText() : "";
        } catch (IOException _) {
            return "";
        }
    }
}
