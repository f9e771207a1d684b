package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.store.original.Originals;
import java.util.List;

/** The title of an original names the call that printed it, and is all that is stored of that call. */
public final class OriginalTitles {
    private static final String READ = "Read ";
    private static final String SEARCH = "Grep ";

    private OriginalTitles() {}

    /** Reads and searches begin with the same word for every agent, so that {@link #provenance} knows them again. */
    static String of(ToolCall call) {
        String place = call.text("path")
                .filter(path -> !path.equals(call.subject()))
                .map(path -> " " + Text.shellWord(path))
                .orElse("");
        return switch (call.kind()) {
            case SHELL -> call.subject();
            case READ -> READ + call.subject();
            case SEARCH -> SEARCH + call.subject() + place;
            default -> call.tool() + (call.subject().isEmpty() ? "" : " " + call.subject()) + place;
        };
    }

    /** The call behind a cut's original, or behind the capture of a command. A note has another format, and a file a path. */
    public static List<Provenance.Span> provenance(Document document) {
        if (!document.collection().equals(Originals.COLLECTION)
                || !document.fields().getOrDefault("format", "text").equals("text")) {
            return List.of();
        }
        String title = document.fields().getOrDefault(Originals.WHOLE_TITLE, document.title());
        ToolCall call = title.startsWith(READ)
                ? ToolCall.read(title.substring(READ.length()))
                : ToolCall.shell(title.replaceFirst("^" + SEARCH, "grep "));
        return List.of(new Provenance.Span(0, document.text().length(), call));
    }
}
