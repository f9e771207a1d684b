package dev.kcp.plugins.transcriptindex.notes;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Paging;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.ToolHint;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code kcp remember}: keeps, replaces, lists and forgets the notes of the caller's project. */
public record RememberTool(PluginContext context, Notes notes) {
    private static final int MAX_CHARS = 500;
    private static final int MAX_NOTES = 100;

    /** These could carry words that a model reads and a person does not see. Scripts and emoji need the two joiners. */
    private static final Pattern INVISIBLE =
            Pattern.compile("[\\p{Cf}\\p{Cs}\\x{E0000}-\\x{E0FFF}&&[^\\x{200C}\\x{200D}]]");

    record Arguments(
            @Arg(value = "The note, in up to 500 characters", positional = true) @Nullable
            String text,

            @Arg("The id of a note that it replaces") @Nullable
            String replace,

            @Arg("The id of a note to delete") @Nullable String forget,

            @Arg(value = "List the notes, as with no arguments", unlisted = true)
            boolean list,

            @Arg(value = "Notes to skip, for the next page", defaultValue = "0", max = 100_000, unlisted = true)
            int offset) {}

    public Tool<?> tool() {
        return Tool.of(
                        "Keeps a note for this project's later sessions, when the user asks. With no arguments, lists them.",
                        Arguments.class,
                        this::call)
                .cli("remember")
                .mcp("kcp_remember")
                .hinting(ToolHint.STORE_ONLY);
    }

    private Reply call(Arguments given, Caller caller) {
        Optional<String> text = filled(given.text());
        Optional<String> replace = filled(given.replace());
        Optional<String> forget = filled(given.forget());
        if (Stream.of(text.isPresent(), forget.isPresent(), given.list())
                        .filter(asked -> asked)
                        .count()
                > 1) {
            throw new BadInputException("do one thing at a time: keep a note, forget one, or list them");
        }
        if (text.isPresent()) {
            String line = line(text.get());
            return notes.atomically(() -> keep(line, replace, caller));
        }
        if (replace.isPresent()) {
            throw new BadInputException("give the text that replaces the note");
        }
        return forget.map(id -> forget(id, caller))
                .orElseGet(() -> new Paging(given.offset(), Integer.MAX_VALUE / 2)
                        .reply(
                                notes.of(caller.folder()),
                                Note::line,
                                "This project has no notes. To keep one: kcp remember TEXT",
                                Note::table));
    }

    /** A note with the same text is replaced too, unless that would turn the user's into an agent's. */
    private Reply keep(String text, Optional<String> replace, Caller caller) {
        Instant now = context.clock().instant();
        String sessionId = caller.isAgent() ? caller.session().id() : "";
        if (!context.storage().mayKeep(sessionId, caller.folder().toString(), now)) {
            throw new BadInputException(
                    "the note is not kept: this project is in privacy.exclude, or this session was forgotten");
        }
        List<Note> all = notes.of(caller.folder());
        Optional<Note> named = replace.map(id -> among(all, id));
        Optional<Note> same =
                all.stream().filter(note -> note.text().equalsIgnoreCase(text)).findFirst();
        Optional<Note> staying = same.filter(note -> note.isByUser() && caller.isAgent());
        List<Note> replaced = Stream.concat(named.stream(), same.stream())
                .distinct()
                .filter(note -> !staying.equals(Optional.of(note)))
                .toList();
        if (same.isEmpty() && named.isEmpty() && all.size() >= MAX_NOTES) {
            throw new BadInputException("a project has at most " + MAX_NOTES + " notes; replace or forget one");
        }
        replaced.forEach(notes::remove);
        Note kept = staying.orElseGet(
                () -> notes.add(text, caller.isAgent() ? Note.AGENT : Note.USER, caller.folder(), sessionId, now));
        return new Reply(
                "Kept for " + Text.oneLine(kept.project(), 200) + ":\n" + kept.line()
                        + replaced.stream()
                                .map(old -> "\nIt replaces " + old.line())
                                .collect(joining()),
                kept);
    }

    /** A person may name a note of any project, since its folder may be gone. */
    private Reply forget(String id, Caller caller) {
        Note note = notes.find(id.toLowerCase(Locale.ROOT))
                .filter(_ -> !caller.isAgent())
                .orElseGet(() -> among(notes.of(caller.folder()), id));
        notes.remove(note);
        return new Reply("Forgot " + note.line(), note);
    }

    /** It is masked before its lines are joined, since some secrets are known by their lines. */
    private String line(String text) {
        String line = text.length() > 20 * MAX_CHARS
                ? text
                : context.storage()
                        .mask(Text.oneLine(
                                context.storage().mask(INVISIBLE.matcher(text).replaceAll("")), Integer.MAX_VALUE));
        if (line.isEmpty() || line.length() > MAX_CHARS) {
            throw new BadInputException(
                    "a note has 1 to " + MAX_CHARS + " characters, and this one has " + Text.number(line.length()));
        }
        return line;
    }

    private static Note among(List<Note> all, String id) {
        return all.stream()
                .filter(note -> note.id().equalsIgnoreCase(id))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "this project has no note '" + Text.oneLine(id, 40) + "'; 'kcp remember' lists them"));
    }

    /** Models often fill an optional argument with empty text. */
    private static Optional<String> filled(@Nullable String argument) {
        return Optional.ofNullable(argument).map(String::strip).filter(text -> !text.isEmpty());
    }
}
