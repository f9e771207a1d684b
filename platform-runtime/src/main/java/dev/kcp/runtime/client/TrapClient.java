package dev.kcp.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.client.wire.Frame;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;

/**
 * {@code kcp trap}: shortens the file that Claude Code is about to read a failing command's output from. The daemon
 * only proposes the text. Writing it here means that nothing touches the file once the shell has exited.
 */
final class TrapClient {
    private TrapClient() {}

    static void run(HookRelay relay, String exitCode, Path output, String script) {
        FileStamp before = FileStamp.of(output);
        Optional<Frame> reply = relay.ask(
                Frame.Kind.TRAP,
                Deadline.FOR_A_HOOK,
                exitCode.getBytes(UTF_8),
                output.toString().getBytes(UTF_8),
                script.getBytes(UTF_8));
        // A process that the command left behind may have written more, which is not in the stored original.
        if (reply.isEmpty()
                || reply.get().bytes(0).length == 0
                || !FileStamp.of(output).equals(before)) {
            return;
        }
        // In place, since the client holds the file open, and overwriting first, which needs no free space.
        try (var file = new RandomAccessFile(output.toFile(), "rw")) {
            file.write(reply.get().bytes(0));
            file.setLength(file.getFilePointer());
        } catch (IOException e) {
            relay.fault("the output of a failing command could not be rewritten: " + Text.cause(e));
        }
    }
}
