package dev.kcp.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.JsonLimits;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** {@code kcp filter}: a command like any other, except that its input comes out whole when the daemon cannot help. */
final class FilterClient {
    private FilterClient() {}

    static int run(CommandClient client, List<String> words, InputStream in, OutputStream out) throws IOException {
        // Without its one required option the command can only fail, and should not wait for input first.
        if (words.stream().noneMatch(word -> word.startsWith("--command"))) {
            return client.run(words, in, out);
        }
        // FileInputStream's own bulk reads ask for the file's position, which a pipe does not have.
        var piped = new BufferedInputStream(in);
        byte[] input = piped.readNBytes(JsonLimits.MAX_BYTES + 1);
        if (input.length > JsonLimits.MAX_BYTES) {
            client.errors().write("kcp: the output is over 128 MB, so it is passed on whole.\n".getBytes(UTF_8));
            out.write(input);
            piped.transferTo(out);
            return 0;
        }
        boolean inSession = words.stream().anyMatch(word -> word.startsWith("--session"));
        var shown = new ByteArrayOutputStream();
        try {
            int status = client.run(
                    words,
                    new ByteArrayInputStream(input),
                    shown,
                    inSession ? Deadline.in(Deadline.FOR_A_HOOK) : Deadline.NEVER);
            CommandClient.write(out, status == 0 ? shown.toByteArray() : input);
            return status;
        } catch (IOException e) {
            client.report(e, "The output is passed on whole.");
            CommandClient.write(out, input);
            return 0;
        }
    }
}
