package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.server.tool.Excerpt;
import dev.kcp.runtime.server.tool.MaskCounts;
import dev.kcp.runtime.server.tool.ShowTool;
import java.io.IOException;
import java.util.Iterator;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Prints the full text of output that was cut, or of a search hit.")
public final class ShowCommand implements Callable<Integer> {
    record Shown(String id, String text, boolean masked) {}

    private final ShowTool show;
    private final Console console;

    @Parameters(paramLabel = "ID", description = "From a [kcp: ...] note or a search hit.")
    String id = "";

    @Option(names = "--lines", paramLabel = "A-B", description = "Only these lines, counted from 1.")
    @Nullable
    String lines;

    @Option(
            names = "--grep",
            paramLabel = "RE",
            description = "Only lines that match, each after its number. Exits with 1 if none does.")
    @Nullable
    String grep;

    @Option(
            names = {"-C", "--context"},
            paramLabel = "N",
            description = "With --grep, also so many lines around each match.")
    int context;

    @Option(
            names = "--select",
            paramLabel = "PATH",
            description =
                    "Of JSON, only what this JMESPath selects, such as 'items[].[name, status]'. It comes before --lines and --grep.")
    @Nullable
    String select;

    @Mixin
    final JsonOption json = new JsonOption();

    public ShowCommand(ShowTool show, Console console) {
        this.show = show;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        var excerpt = new Excerpt(lines, grep, context);
        var marks = new MaskCounts();
        var forJson = new StringBuilder();
        long chars = 0;
        for (Iterator<byte[]> pieces = show.read(id, select).iterator(); pieces.hasNext(); ) {
            byte[] piece = pieces.next();
            String text = excerpt.of(new String(piece, UTF_8));
            marks.countIn(text);
            chars += text.length();
            if (json.wanted) {
                forJson.append(text);
            } else {
                console.out().write(lines == null && grep == null ? piece : text.getBytes(UTF_8));
            }
        }
        excerpt.finish();
        if (json.wanted) {
            console.print(
                    Mappers.write(new Shown(id, forJson.toString(), marks.note().isPresent())));
        } else if (marks.note().isPresent()) {
            console.note(marks.note().get());
        }
        return grep != null && chars == 0 ? 1 : 0;
    }
}
