package dev.kcp.plugins.knowledgesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Storage;
import dev.kcp.api.text.Text;
import dev.kcp.folders.Walk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides what is indexed of a note that kcp exported, so that nothing is found twice and nothing forgotten returns. */
record ExportReader(PluginContext context, ExportTable exports) {
    /** Unlike a session, a text in these collections expires or is deleted, and its excerpt is then the only copy. */
    private static final Set<String> EXPIRING_COLLECTIONS = Set.of("outputs", "web", ContentReader.COLLECTION);

    private static final Pattern LINK = Pattern.compile("(?:- |See )\\[\\[([^|\\]\\x00]++)[^]]*+]]\\s*+");
    private static final Pattern DATED = Pattern.compile("\\d{4}-\\d\\d-\\d\\d ");
    private static final Pattern FILE_LINES = Pattern.compile("(/.*):\\d++-\\d++");
    private static final int HEAD_BYTES = 16_384;

    /** An export puts this many characters of a title into a file's name. */
    private static final int NAME_CHARS = 50;

    IndexedExport read(Walk.File file, ExportedNote note) {
        int size = note.lines().size();
        var forgotten = new BitSet();
        var expired = new BitSet();
        var quotes = new ArrayList<IndexedExport.Quote>();
        boolean isWhollyForgotten = isOfForgottenSession(note);
        if (note.is(ExportedNote.Kind.SESSION) && !isWhollyForgotten) {
            quotes.add(new IndexedExport.Quote(note.session(), 0, 0, "", ""));
        }
        List<ExportedNote.Excerpt> excerpts = note.is(ExportedNote.Kind.PROMOTED) ? note.excerpts() : List.of();
        for (ExportedNote.Excerpt excerpt : excerpts) {
            Optional<Origin> origin = origin(excerpt);
            if (origin.isEmpty()) {
                forgotten.set(excerpt.start(), excerpt.end());
                forgotten.set(excerpt.queryStart(), excerpt.queryEnd());
            } else {
                quotes.add(quote(excerpt, origin.get()));
                if (EXPIRING_COLLECTIONS.contains(excerpt.collection()) && !isStored(excerpt.id())) {
                    expired.set(excerpt.start(), excerpt.end());
                }
            }
        }
        isWhollyForgotten |= !excerpts.isEmpty() && quotes.isEmpty();
        if (isWhollyForgotten) {
            forgotten.set(0, size);
        }

        var text = new ArrayList<String>();
        var markdown = new ArrayList<String>();
        for (int at = 0; at < size; at++) {
            String line = note.lines().get(at);
            Matcher link = LINK.matcher(line);
            boolean isLink = note.isFromKcp(at) && !note.is(ExportedNote.Kind.SESSION) && link.matches();
            boolean isStructure = at < note.bodyStart() && line.matches("---\\s*|tags:\\s*");
            boolean isDropped = (forgotten.get(at) && note.isFromKcp(at))
                    || (isLink
                            && (note.isWritten(at) || link.group(1).startsWith("kcp/"))
                            && isStale(file.path(), link.group(1)));
            boolean isQuoted = expired.get(at) && !line.matches("(?:Source|Origin|<!-- kcp):.*");
            markdown.add(isDropped && !isStructure ? "" : line);
            text.add(isDropped || isLink || (note.isWritten(at) && !isQuoted) ? "" : note.plain(at));
        }
        String own = String.join("\n", text);
        String base = String.valueOf(file.path().getFileName());
        String title = context.storage().withoutForgotten(note.property("title"));
        return new IndexedExport(
                hidesName(note, base, isWhollyForgotten)
                        ? file.name().substring(0, file.name().length() - base.length()) + Storage.FORGOTTEN + ".md"
                        : file.name(),
                own,
                String.join("\n", markdown) + "\n",
                isWhollyForgotten ? "" : title.replace(Storage.FORGOTTEN, " "),
                // A session's note is named after its first prompt, which search would then find twice.
                own.isBlank()
                        ? ""
                        : note.is(ExportedNote.Kind.PROMOTED) || !note.hasChecksums()
                                ? null
                                : "Added to an exported note",
                note.is(ExportedNote.Kind.INDEX),
                note.is(ExportedNote.Kind.PROMOTED),
                quotes);
    }

    private boolean isOfForgottenSession(ExportedNote note) {
        return note.is(ExportedNote.Kind.SESSION) && note.session().isForgotten(context.storage());
    }

    /**
     * Whether the note's name must be hidden. Masking does not find forgotten text in a name that has only the start of
     * that text, or that has lost its punctuation.
     */
    private boolean hidesName(ExportedNote note, String name, boolean isWhollyForgotten) {
        int mark = context.storage().withoutForgotten(note.property("title")).indexOf(Storage.FORGOTTEN);
        return (note.is(ExportedNote.Kind.PROMOTED) || DATED.matcher(name).lookingAt())
                && (isWhollyForgotten || (mark >= 0 && mark < NAME_CHARS && !name.contains("forgotten")));
    }

    /** Whether a link from the top of the vault leads nowhere, or to a note whose name is not to be shown. */
    private boolean isStale(Path from, String target) {
        for (Path top = from.getParent(); top != null; top = top.getParent()) {
            Path file = top.resolve(target + ".md");
            if (Files.isRegularFile(file)) {
                try (InputStream in = Files.newInputStream(file)) {
                    return ExportedNote.parse(new String(in.readNBytes(HEAD_BYTES), UTF_8).replace("\uFEFF", ""))
                            .filter(note ->
                                    hidesName(note, String.valueOf(file.getFileName()), isWhollyForgotten(note)))
                            .isPresent();
                } catch (IOException _) {
                    return true;
                }
            }
        }
        return true;
    }

    private boolean isWhollyForgotten(ExportedNote note) {
        List<ExportedNote.Excerpt> excerpts = note.is(ExportedNote.Kind.PROMOTED) ? note.excerpts() : List.of();
        return isOfForgottenSession(note)
                || (!excerpts.isEmpty()
                        && excerpts.stream().allMatch(excerpt -> origin(excerpt).isEmpty()));
    }

    /**
     * Finds where an excerpt is from; empty if that was forgotten. Without an Origin line, the source itself is asked
     * while it is stored, and the table of origins after that.
     */
    private Optional<Origin> origin(ExportedNote.Excerpt excerpt) {
        return Optional.ofNullable(excerpt.origin())
                .or(() -> context.index().get(excerpt.id()).map(Origin::of))
                .or(() -> exports.wasQuoted(excerpt.id())
                        ? exports.origin(excerpt.id())
                        : Optional.of(new Origin(excerpt.id(), "", excerpt.place(), excerpt.day())))
                .filter(origin -> !origin.isForgotten(context.storage()));
    }

    /** Works out which file or command an excerpt quotes. A stored output's title is the call that printed it. */
    private static IndexedExport.Quote quote(ExportedNote.Excerpt excerpt, Origin origin) {
        Matcher file = FILE_LINES.matcher(excerpt.place());
        String title = excerpt.title();
        boolean isOutput = !file.matches() && excerpt.collection().equals("outputs");
        return new IndexedExport.Quote(
                origin,
                excerpt.start(),
                excerpt.end(),
                file.matches()
                        ? file.group(1)
                        : isOutput && title.startsWith("Read /") ? title.substring("Read ".length()) : "",
                isOutput
                        ? "cd " + Text.shellWord(origin.folder()) + " && "
                                + title.replaceFirst("^Grep ", "grep ").replaceFirst("^Read ", "cat ")
                        : "");
    }

    private boolean isStored(String id) {
        // A capture that a newer one has replaced can still be read, but is no longer found.
        return context.index()
                .get(id)
                .map(document -> Path.of(document.project()))
                .filter(folder -> context.captures().find(id, folder).isEmpty()
                        || context.captures().list(folder).stream()
                                .anyMatch(capture -> capture.id().equals(id)))
                .isPresent();
    }
}
