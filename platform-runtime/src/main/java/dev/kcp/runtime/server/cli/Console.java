package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.LineReader;
import dev.kcp.runtime.base.Mappers;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A command's caller and standard streams. Results go to {@code out}; progress and errors go to {@code err}. */
public record Console(Invocation caller, InputStream in, OutputStream out, OutputStream err) {
    /** Prints text as whole lines. */
    void print(String text) throws IOException {
        out.write((text.endsWith("\n") ? text : text + "\n").getBytes(UTF_8));
    }

    /** Prints the data as JSON if that was asked for, and otherwise the text. */
    void print(boolean json, Object data, String text) throws IOException {
        print(json ? Mappers.write(data) : text);
    }

    void write(Stream<byte[]> pieces) throws IOException {
        for (Iterator<byte[]> each = pieces.iterator(); each.hasNext(); ) {
            out.write(each.next());
        }
    }

    /** Asks on standard error. Anything but a yes, such as the end of the input, is a no. */
    boolean confirm(String question) throws IOException {
        err.write((question + " [y/N] ").getBytes(UTF_8));
        byte[] answer = new LineReader(in, 100).next();
        return answer != null && new String(answer, UTF_8).strip().matches("(?i)y|yes");
    }

    void note(String line) throws IOException {
        err.write(("kcp: " + line + "\n").getBytes(UTF_8));
    }

    ProgressBar progressBar() {
        return new ProgressBar(this);
    }

    /** Rows in columns; the last column is not padded. */
    static String table(List<List<String>> rows) {
        var lines = new StringJoiner("\n");
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                int at = column;
                int width = rows.stream()
                        .filter(other -> other.size() > at + 1)
                        .mapToInt(other -> other.get(at).length())
                        .max()
                        .orElse(0);
                line.append(row.get(at))
                        .repeat(' ', Math.max(0, width - row.get(at).length()) + 2);
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines.toString();
    }
}
