package dev.kcp.runtime.server.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.config.Config;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.HitReader;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Paging;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.search.TeamSearch;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.document.Documents;
import dev.kcp.runtime.store.visibility.CallerVisibility;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads stored text back: {@code kcp show} and {@code kcp_show}. */
public record ShowTool(Stores stores, TeamSearch teammates, Supplier<List<HitReader>> hitReaders, Config config)
        implements StreamingHandler<ShowTool.Arguments> {
    public static final String NAME = "kcp_show";

    /** The most characters in one reply to the model. */
    public static final int PAGE = 250_000;

    /** The id of a hit: a document, and a line in it. */
    private static final Pattern HIT = Pattern.compile("(.+)@(\\d{1,9})");

    /** The arguments of the command and of the MCP tool. Every request repeats their schema, so the tool's description explains them. */
    public record Arguments(
            @Arg(value = "The id from a [kcp: ...] note or a search hit", obvious = true)
            @CliArg(label = "ID", help = "From a [kcp: ...] note or a search hit.")
            String id,

            @Arg(value = "Only these lines, such as 100-200", obvious = true)
            @CliArg(names = "--lines", label = "A-B", help = "Only these lines, counted from 1.")
            @Nullable
            String lines,

            @Arg(value = "Only lines that match this regular expression", obvious = true)
            @CliArg(
                    names = "--grep",
                    label = "RE",
                    help = "Only lines that match, each after its number. Exits with 1 if none does.")
            @Nullable
            String grep,

            @Arg(value = "Lines around each match", defaultValue = "0", max = Excerpt.MAX_CONTEXT, obvious = true)
            @CliArg(
                    names = {"-C", "--context"},
                    label = "N",
                    help = "With --grep, also so many lines around each match.")
            int context,

            @Arg(value = "Of JSON, only this JMESPath, such as items[].[name, status]", obvious = true)
            @CliArg(
                    names = "--select",
                    label = "PATH",
                    help =
                            "Of JSON, only what this JMESPath selects, such as 'items[].[name, status]'. It comes before --lines and --grep.")
            @Nullable
            String select,

            @Arg(value = "Characters to skip, for the next page", defaultValue = "0", obvious = true)
            int offset) {}

    /** What {@code --json} prints. */
    record Shown(String id, String text, boolean masked) {}

    public Tool<?> tool() {
        return Tool.of(
                        "Returns the full text for an id in a [kcp: ...] note or search hit; cheaper than a rerun. For a part: lines (5-9), grep (regex), select (JMESPath).",
                        Arguments.class,
                        this)
                .mcp(NAME)
                .cli("show")
                .readOnly();
    }

    @Override
    public String help() {
        return "Prints the full text of output that was cut, or of a search hit. Of a hit in a session, it prints the exchange.";
    }

    @Override
    public int run(Arguments given, Streams streams) throws IOException {
        var excerpt = new Excerpt(given.lines(), given.grep(), given.context());
        var marks = new MaskCounts();
        var forJson = new StringBuilder();
        long chars = 0;
        for (Iterator<byte[]> pieces = read(given.id(), given.select(), excerpt).iterator(); pieces.hasNext(); ) {
            byte[] piece = pieces.next();
            String text = excerpt.of(new String(piece, UTF_8));
            marks.countIn(text);
            chars += text.length();
            if (streams.wantsJson()) {
                forJson.append(text);
            } else {
                streams.out().write(given.lines() == null && given.grep() == null ? piece : text.getBytes(UTF_8));
            }
        }
        excerpt.finish();
        if (streams.wantsJson()) {
            streams.print(Mappers.write(
                    new Shown(given.id(), forJson.toString(), marks.note().isPresent())));
        } else if (marks.note().isPresent()) {
            streams.note(marks.note().get());
        }
        return given.grep() != null && chars == 0 ? 1 : 0;
    }

    /** What an id names, in pieces. A hit's line counts only if nothing else chooses a part of the text. */
    private Stream<byte[]> read(String given, @Nullable String select, Excerpt excerpt) {
        String id = given.strip().replaceFirst("^kcp show +", "");
        Matcher hit = HIT.matcher(id);
        if (!hit.matches() || stores.documents().get(id).isPresent()) {
            return read(id, select);
        }
        Optional<String> around = select == null && excerpt.isWhole()
                ? around(hit.group(1), Integer.parseInt(hit.group(2)))
                : Optional.empty();
        return around.map(text -> Stream.of(text).map(whole -> whole.getBytes(UTF_8)))
                .orElseGet(() -> read(hit.group(1), select));
    }

    /** What belongs with a line of a document, if a plugin knows. */
    private Optional<String> around(String id, int line) {
        Optional<Document> found = stores.documents()
                .get(id)
                .or(() -> stores.documents().get(id.toLowerCase(Locale.ROOT)))
                .map(ShowTool::visible);
        Optional<String> text = found.flatMap(document -> hitReaders.get().stream()
                .flatMap(reader -> reader.around(document, line, CallerVisibility.current()).stream())
                .findFirst());
        long lines = found.map(document -> document.text().lines().count()).orElse(0L);
        if (text.isPresent() && (line < 1 || line > lines)) {
            throw new BadInputException("there is no line " + line + "; " + id + " has " + Text.count(lines, "line"));
        }
        return text;
    }

    /** The stored text in pieces, or with an expression, what that selects of its JSON. */
    private Stream<byte[]> read(String id, @Nullable String select) {
        if (select == null) {
            return read(id);
        }
        var whole = new ByteArrayOutputStream();
        read(id).forEach(piece -> {
            if (whole.size() + piece.length > JsonSelection.MAX_BYTES) {
                throw new BadInputException("select reads up to 16 MB, and this text is larger; use grep or lines");
            }
            whole.writeBytes(piece);
        });
        return Stream.of(JsonSelection.of(whole.toString(UTF_8), select)).map(selected -> selected.getBytes(UTF_8));
    }

    /** The stored bytes of an original, or the text of any other document, or of all parts of a group; in pieces. */
    private Stream<byte[]> read(String id) {
        return original(id.toLowerCase(Locale.ROOT))
                .or(() -> text(id).or(() -> text(id.toLowerCase(Locale.ROOT)))
                        .or(() -> teammates.read(id))
                        .map(text -> Stream.of(text).map(whole -> whole.getBytes(UTF_8))))
                .orElseThrow(() -> new BadInputException("nothing is stored as '" + Text.oneLine(id, 60)
                        + (id.contains(":")
                                ? "'; without the part's number, the id names the whole session"
                                : "'; check the id, or run the command again: originals are kept for "
                                        + Text.count(config.get(RuntimeSettings.RETENTION_DAYS), "day")
                                        + ", and 'kcp doctor' tells of a damaged store")));
    }

    private Optional<Stream<byte[]>> original(String id) {
        CallerVisibility caller = CallerVisibility.current();
        Optional<Document> found =
                caller.isEverything() ? Optional.empty() : stores.originals().document(id);
        if (found.isEmpty()) {
            return stores.originals().pieces(id);
        }
        Document about = visible(found.get()).withText("");
        return stores.originals()
                .pieces(id)
                .map(pieces -> pieces.map(piece -> {
                    String text = new String(piece, UTF_8);
                    String shown =
                            caller.of(about.withText(text)).map(Document::text).orElse("");
                    return shown.equals(text) ? piece : shown.getBytes(UTF_8);
                }));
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
                        + " came from a file that a Read rule in the agent's settings covers, so it is not shown"));
    }

    @Override
    public Reply call(Arguments arguments, Caller caller) {
        // Models often fill optional arguments with empty text.
        UnaryOperator<@Nullable String> given = text -> text == null || text.isEmpty() ? null : text;
        var excerpt = new Excerpt(given.apply(arguments.lines()), given.apply(arguments.grep()), arguments.context());
        long offset = arguments.offset();
        var rest = new StringBuilder();
        long length = 0;
        for (Iterator<byte[]> pieces = read(arguments.id(), given.apply(arguments.select()), excerpt)
                        .iterator();
                pieces.hasNext(); ) {
            String part = excerpt.of(new String(pieces.next(), UTF_8));
            rest.append(
                    part,
                    Math.clamp(offset - length, 0, part.length()),
                    Math.clamp(offset + PAGE + 1 - length, 0, part.length()));
            length += part.length();
        }
        excerpt.finish();
        if (length == 0) {
            return Reply.of("[kcp: no line matches]");
        }
        if (offset >= length) {
            throw new BadInputException("the offset is past the end; the text has " + Text.count(length, "character"));
        }
        if (rest.length() <= PAGE) {
            return Reply.of(withMarks(rest.toString()));
        }
        int wholeLines = rest.lastIndexOf("\n", PAGE - 1) + 1;
        String page = Text.truncate(rest.toString(), wholeLines > PAGE / 2 ? wholeLines : PAGE);
        return Reply.of(withMarks(page) + "\n"
                + Paging.footer(Text.count(length - offset - page.length(), "more character"), offset + page.length()));
    }

    private static String withMarks(String text) {
        var marks = new MaskCounts();
        marks.countIn(text);
        return text
                + marks.note()
                        .map(note -> (text.endsWith("\n") ? "" : "\n") + "[kcp: " + note + "]")
                        .orElse("");
    }
}
