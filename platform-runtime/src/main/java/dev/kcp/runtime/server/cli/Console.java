package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.tool.View;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.LineReader;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.server.terminal.ControlFilter;
import dev.kcp.runtime.server.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A command's caller and standard streams. Results go to {@code out}; progress and errors go to {@code err}. */
public record Console(Invocation caller, InputStream in, OutputStream out, OutputStream err) {
    /** A copy whose standard output counts as no terminal. */
    Console asPipe() {
        return new Console(caller.with(Terminal.WIDTH_VARIABLE, ""), in, out, err);
    }

    /** Prints a message as whole lines. On a terminal it is wrapped and coloured. */
    void print(String text) throws IOException {
        printRaw(Terminal.of(caller).map(terminal -> terminal.render(text)).orElse(text));
    }

    /** Prints the views on a terminal, if there are any, and otherwise the text. */
    void print(String text, List<View> views) throws IOException {
        Optional<Terminal> terminal = Terminal.of(caller);
        if (terminal.isEmpty() || views.isEmpty()) {
            print(text);
        } else {
            printRaw(terminal.get().render(views));
        }
    }

    /** Prints the data as JSON if that was asked for, and otherwise the text or its views. */
    void print(boolean json, Object data, String text, View... views) throws IOException {
        if (json) {
            printVerbatim(Mappers.write(data));
        } else {
            print(text, List.of(views));
        }
    }

    /** Prints text whose lines must stay as they are. */
    void printVerbatim(String text) throws IOException {
        print(text, List.of(new View.Verbatim(text)));
    }

    private void printRaw(String text) throws IOException {
        out.write((text.endsWith("\n") ? text : text + "\n").getBytes(UTF_8));
    }

    /** Standard output for one stored text. A pipe gets each byte, and a terminal nothing that it would act on. */
    OutputStream storedText() {
        return Terminal.of(caller).isPresent() ? new ControlFilter(out) : out;
    }

    void write(Stream<byte[]> pieces) throws IOException {
        OutputStream text = storedText();
        for (Iterator<byte[]> each = pieces.iterator(); each.hasNext(); ) {
            text.write(each.next());
        }
    }

    /** Asks on standard error. Anything but a yes, such as the end of the input, is a no. */
    boolean confirm(String question) throws IOException {
        err.write((ControlFilter.clean(question) + " [y/N] ").getBytes(UTF_8));
        byte[] answer = new LineReader(in, 100).next();
        return answer != null && new String(answer, UTF_8).strip().matches("(?i)y|yes");
    }

    void note(String line) throws IOException {
        err.write(noted(Terminal.Style.WARNING, line).getBytes(UTF_8));
    }

    /** A line for standard error. It is not wrapped, since an error is one line. */
    String noted(Terminal.Style style, String line) {
        return Terminal.ofErrors(caller)
                        .map(terminal -> terminal.paint(style, "kcp:") + " " + ControlFilter.clean(line))
                        .orElse("kcp: " + line)
                + "\n";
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
