package dev.kcp.runtime.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.config.Config;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Storage;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.runtime.config.RuntimeSettings;
import dev.kcp.runtime.permission.CallerVisibility;
import dev.kcp.runtime.search.Teammates;
import dev.kcp.runtime.store.Documents;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.text.Phrases;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads stored text back: {@code kcp show} and {@code kcp_show}. */
public record ShowTool(Stores stores, Teammates teammates, Config config) {
    public static final String NAME = "kcp_show";

    /** The most characters in one reply to the model. */
    public static final int PAGE = 250_000;

    record Arguments(
            @Arg("The id from a [kcp: ...] note or a search hit")
            String id,

            @Arg("Only these lines, such as 100-200") @Nullable
            String lines,

            @Arg("Only lines that match this regular expression") @Nullable
            String grep,

            @Arg(value = "Characters to skip, for the next page", defaultValue = "0")
            int offset) {}

    public Tool<?> tool() {
        return Tool.of(
                        "Returns the full text of output that kcp shortened or of a search hit, or a part of it.",
                        Arguments.class,
                        (arguments, _) -> page(arguments))
                .mcp(NAME)
                .readOnly();
    }

    /** The stored bytes of an original, or the text of any other document, or of all parts of a group. */
    public byte[] read(String given) {
        String id = given.strip().replaceFirst("^kcp show +", "");
        return original(id.toLowerCase(Locale.ROOT))
                .or(() -> text(id).or(() -> text(id.toLowerCase(Locale.ROOT)))
                        .or(() -> teammates.read(id))
                        .map(text -> text.getBytes(UTF_8)))
                .orElseThrow(() -> new BadInputException("nothing is stored as '" + Phrases.oneLine(id, 60)
                        + (id.contains(":")
                                ? "'; without the part's number, the id names the whole session"
                                : "'; check the id, or run the command again: originals are kept for "
                                        + Phrases.count(config.get(RuntimeSettings.RETENTION_DAYS), "day")
                                        + " at most, and 'kcp doctor' tells of a damaged store")));
    }

    /** What the reader must know of the marks in some stored text; empty if it has none. */
    public static Optional<String> marksIn(String text) {
        List<String> marks = Stream.of(
                        Map.entry(Storage.MASKED, "secret"), Map.entry(Storage.FORGOTTEN, "forgotten text"))
                .flatMap(mark -> {
                    long count = Pattern.compile(mark.getKey(), Pattern.LITERAL)
                            .matcher(text)
                            .results()
                            .count();
                    return count == 0
                            ? Stream.empty()
                            : Stream.of(mark.getKey() + " stands for " + Phrases.count(count, mark.getValue()));
                })
                .toList();
        return marks.isEmpty()
                ? Optional.empty()
                : Optional.of("this is not the exact text: " + String.join(", and ", marks));
    }

    private Optional<byte[]> original(String id) {
        if (!CallerVisibility.current().isEverything()) {
            Optional<Document> whole = stores.originals().document(id);
            Optional<Document> visible = whole.map(ShowTool::visible);
            if (!visible.equals(whole)) {
                return visible.map(document -> document.text().getBytes(UTF_8));
            }
        }
        return stores.originals().read(id);
    }

    private Optional<String> text(String id) {
        Documents documents = stores.documents();
        return documents
                .get(id)
                .map(document -> visible(document).text())
                .or(() -> Optional.of(documents.partsOf(id))
                        .filter(parts -> !parts.isEmpty())
                        .map(parts -> parts.stream()
                                .flatMap(part -> documents.get(part).flatMap(CallerVisibility.current()::of).stream())
                                .map(Document::text)
                                .collect(joining("\n"))));
    }

    private static Document visible(Document document) {
        return CallerVisibility.current()
                .of(document)
                .orElseThrow(() -> new BadInputException(document.id()
                        + " came from a file that a Read rule in Claude Code's settings covers, so it is not shown"));
    }

    private Reply page(Arguments arguments) {
        // Models often fill optional arguments with empty text.
        UnaryOperator<@Nullable String> given = text -> text == null || text.isEmpty() ? null : text;
        String text = Excerpt.of(
                new String(read(arguments.id()), UTF_8), given.apply(arguments.lines()), given.apply(arguments.grep()));
        if (text.isEmpty()) {
            return Reply.of("[kcp: no line matches]");
        }
        if (arguments.offset() >= text.length()) {
            throw new BadInputException(
                    "the offset is past the end; the text has " + Phrases.count(text.length(), "character"));
        }
        String rest = text.substring(arguments.offset());
        if (rest.length() <= PAGE) {
            return Reply.of(withMarks(rest));
        }
        int wholeLines = rest.lastIndexOf('\n', PAGE - 1) + 1;
        String page = Phrases.first(rest, wholeLines > PAGE / 2 ? wholeLines : PAGE);
        return Reply.of(withMarks(page) + "\n[kcp: " + Phrases.number(rest.length() - page.length())
                + " more characters follow, from offset " + (arguments.offset() + page.length()) + "]");
    }

    private static String withMarks(String text) {
        return text
                + marksIn(text)
                        .map(note -> (text.endsWith("\n") ? "" : "\n") + "[kcp: " + note + "]")
                        .orElse("");
    }
}
