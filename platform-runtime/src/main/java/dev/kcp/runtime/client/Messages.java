package dev.kcp.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.kcp.runtime.base.JsonLimits;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** The little JSON that the clients read and write for themselves. */
final class Messages {
    static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(JsonLimits.MAX_BYTES)
                    .build())
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .build();

    private Messages() {}

    /** Writes a whole line at once, whichever threads share the stream. */
    static void writeLine(OutputStream out, byte[] message) throws IOException {
        byte[] line = Arrays.copyOf(message, message.length + 1);
        line[message.length] = '\n';
        synchronized (out) {
            out.write(line);
            out.flush();
        }
    }

    static String quote(String text) {
        return "\"" + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + "\"";
    }

    /** A JSON-RPC result. Both arguments are JSON already. */
    static byte[] result(String id, String result) {
        return ("{\"jsonrpc\":\"2.0\",\"id\":" + id + ",\"result\":" + result + "}").getBytes(UTF_8);
    }

    static byte[] toolResult(String id, String text, boolean isError) {
        return result(
                id, "{\"content\":[{\"type\":\"text\",\"text\":" + quote(text) + "}],\"isError\":" + isError + "}");
    }

    static byte[] error(String id, int code, String message) {
        return ("{\"jsonrpc\":\"2.0\",\"id\":" + id + ",\"error\":{\"code\":" + code + ",\"message\":" + quote(message)
                        + "}}")
                .getBytes(UTF_8);
    }
}
