package dev.kcp.runtime.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.runtime.json.Mappers;
import dev.kcp.runtime.tool.Excerpt;
import dev.kcp.runtime.tool.ShowTool;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Prints the full text of output that was cut, or of a search hit.")
final class ShowCommand implements Callable<Integer> {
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

    @Mixin
    final JsonOption json = new JsonOption();

    ShowCommand(ShowTool show, Console console) {
        this.show = show;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        byte[] whole = show.read(id);
        byte[] wanted = lines == null && grep == null
                ? whole
                : Excerpt.of(new String(whole, UTF_8), lines, grep).getBytes(UTF_8);
        // Latin-1 finds the marks as well, in half the memory.
        Optional<String> marks = ShowTool.marksIn(new String(wanted, ISO_8859_1));
        if (json.wanted) {
            console.print(Mappers.write(new Shown(id, new String(wanted, UTF_8), marks.isPresent())));
        } else {
            console.out().write(wanted);
            if (marks.isPresent()) {
                console.note(marks.get());
            }
        }
        return grep != null && wanted.length == 0 ? 1 : 0;
    }
}
