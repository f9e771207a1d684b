package dev.kcp.plugins.knowledgesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.folders.TextFile;
import dev.kcp.folders.Walk;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a document of a file. */
record ContentReader(PluginContext context, Source source) {
    static final String COLLECTION = "knowledge";

    private static final int MOST_MEGABYTES = 8;
    private static final int HEAD_BYTES = 8_192;

    /** Properties of these names would pass for kcp's own facets. */
    private static final Set<String> RESERVED = Set.of("source", "folder", "label");

    /** All of a text file, and only the start of one that will be skipped. */
    static byte[] bytes(Walk.File file) throws IOException {
        try (var in = new BufferedInputStream(Files.newInputStream(file.path(), LinkOption.NOFOLLOW_LINKS))) {
            in.mark(HEAD_BYTES);
            byte[] head = in.readNBytes(HEAD_BYTES);
            if (head.length < HEAD_BYTES || TextFile.isBinary(head) || isTooLarge(file)) {
                return head;
            }
            in.reset();
            return in.readNBytes(MOST_MEGABYTES << 20);
        }
    }

    Content read(long id, Walk.File file, byte[] bytes) {
        String format = TextFile.format(file.name());
        boolean isNote = format.equals("markdown");
        boolean isProse = isNote || file.name().endsWith(".txt");
        if (TextFile.isBinary(bytes)) {
            return new Content.Skipped(isProse ? "not indexed, since it is not UTF-8 text; save it as that" : "");
        }
        if (isTooLarge(file)) {
            return new Content.Skipped("not indexed, since it is larger than " + MOST_MEGABYTES + " MB");
        }
        String text = isNote ? markdown(bytes) : TextFile.decode(bytes);
        // A secret is known by the name before it, which a facet's value has lost.
        Note note = isNote && (source.has(Enrichment.FRONTMATTER) || source.has(Enrichment.WIKILINKS))
                ? Note.parse(context.storage().mask(text))
                : Note.PLAIN;
        List<String> aliases = source.has(Enrichment.FRONTMATTER) ? note.aliases() : List.of();
        Optional<String> usersOwn = isNote ? ExportedNote.textToIndex(text, this::isStored) : Optional.empty();
        // A session's note is named after its first prompt, which the session has too.
        String title = usersOwn.filter(String::isBlank).isPresent()
                ? ""
                : usersOwn.isPresent() && !text.contains("\nkcp_id: \"note/")
                        ? "Added to an exported note"
                        : file.name() + (aliases.isEmpty() ? "" : " (" + String.join(", ", aliases) + ")");
        Instant now = context.clock().instant();
        Instant modified = file.modified().toInstant();
        var document = new Document(
                FileIds.document(id),
                COLLECTION,
                Words.line(title),
                usersOwn.orElse(text),
                modified.isAfter(now) ? now : modified,
                String.valueOf(file.path().getParent()),
                Map.of("path", file.path().toString(), "label", source.label(), "format", format),
                "",
                facets(file.name(), note));
        // Names are kept in lower case, in which some secrets are not recognised.
        List<String> names = Stream.concat(Stream.of(context.storage().mask(file.name())), aliases.stream())
                .toList();
        boolean garbled =
                isProse && text.contains("\uFFFD") && !Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
        return new Content.Text(
                document,
                names,
                source.has(Enrichment.WIKILINKS) ? note.links() : List.of(),
                garbled
                        ? "indexed without some of its characters, which are not UTF-8; save it as that"
                        : note.problem());
    }

    /** For each source that a promoted note quotes, whether it is stored. What is indexed of the note depends on that. */
    String quotes(Walk.File file, byte[] bytes) {
        return TextFile.format(file.name()).equals("markdown")
                ? ExportedNote.quoted(markdown(bytes)).stream()
                        .map(id -> isStored(id) ? "+" : "-")
                        .collect(Collectors.joining())
                : "";
    }

    /** To Markdown, a carriage return by itself ends a line too. */
    private static String markdown(byte[] bytes) {
        return TextFile.decode(bytes).replace('\r', '\n');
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

    private Set<Facet> facets(String name, Note note) {
        var facets = new HashSet<>(Set.of(Facet.source(source.label())));
        if (source.has(Enrichment.FOLDER_TAGS)) {
            parents(name).forEach(folder -> {
                facets.add(Facet.of("folder", folder));
                facets.add(Facet.of("folder", folder.substring(folder.lastIndexOf('/') + 1)));
            });
        }
        if (source.has(Enrichment.FRONTMATTER)) {
            note.tags().forEach(tag -> parents(tag + "/").forEach(level -> facets.add(Facet.of("tag", level))));
            note.properties()
                    .forEach(property -> facets.add(Facet.of(
                            (RESERVED.contains(property.name()) ? "property." : "") + property.name(),
                            property.value())));
        }
        return facets;
    }

    /** What stands before each slash. */
    private static Stream<String> parents(String path) {
        return IntStream.range(1, path.length())
                .filter(at -> path.charAt(at) == '/')
                .mapToObj(at -> path.substring(0, at));
    }

    private static boolean isTooLarge(Walk.File file) {
        return file.size() > MOST_MEGABYTES << 20;
    }
}
