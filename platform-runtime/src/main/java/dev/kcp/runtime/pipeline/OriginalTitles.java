package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.store.Originals;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The title of an original names the call that printed it, and is all that is stored of that call. */
public final class OriginalTitles {
    private static final String READ = "Read ";

    private OriginalTitles() {}

    static String of(ToolCall call) {
        return call.bashCommand()
                .orElseGet(() -> call.tool()
                        + Stream.of("file_path", "url", "pattern")
                                .flatMap(name -> call.text(name).stream())
                                .findFirst()
                                .map(subject -> " " + subject)
                                .orElse("")
                        + call.text("path")
                                .map(path -> " " + Text.shellWord(path))
                                .orElse(""));
    }

    /** The call behind a cut's original, or behind the capture of a command. A note has another format, and a file a path. */
    public static List<Provenance.Span> provenance(Document document) {
        if (!document.collection().equals(Originals.COLLECTION)
                || !document.fields().getOrDefault("format", "text").equals("text")) {
            return List.of();
        }
        String title = document.fields().getOrDefault(Originals.WHOLE_TITLE, document.title());
        ToolCall call = title.startsWith(READ)
                ? new ToolCall("", "Read", Map.of("file_path", title.substring(READ.length())))
                : new ToolCall("", "Bash", Map.of("command", title.replaceFirst("^Grep ", "grep ")));
        return List.of(new Provenance.Span(0, document.text().length(), call));
    }
}
