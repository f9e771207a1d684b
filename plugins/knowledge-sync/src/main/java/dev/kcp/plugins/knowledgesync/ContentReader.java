package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.folders.TextFile;
import dev.kcp.folders.Walk;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file, and makes its document, facets and links. */
record ContentReader(PluginContext context, Source source) {
    static final String COLLECTION = "knowledge";

    private static final int MAX_MEGABYTES = 8;

    /** Properties of these names would pass for kcp's own facets. */
    private static final Set<String> RESERVED_FACETS = Set.of("source", "folder", "label");

    /** Reads all of a text file, and only the start of a file that will be skipped. */
    static byte[] bytes(Walk.File file) throws IOException {
        try (var in = new BufferedInputStream(Files.newInputStream(file.path(), LinkOption.NOFOLLOW_LINKS))) {
            in.mark(TextFile.HEAD_BYTES);
            byte[] head = in.readNBytes(TextFile.HEAD_BYTES);
            if (head.length < TextFile.HEAD_BYTES || TextFile.isBinary(head) || isTooLarge(file)) {
                return head;
            }
            in.reset();
            return in.readNBytes(MAX_MEGABYTES << 20);
        }
    }

    /** The text of a file; empty if it is binary, too large, or in an encoding that is not read. */
    static Optional<String> text(Walk.File file, byte[] bytes) {
        if (TextFile.isBinary(bytes) || isTooLarge(file)) {
            return Optional.empty();
        }
        try {
            String text = TextFile.decode(bytes);
            // To Markdown, a carriage return by itself ends a line too.
            return Optional.of(TextFile.isMarkdown(file.name()) ? text.replace('\r', '\n') : text);
        } catch (CharacterCodingException _) {
            return Optional.empty();
        }
    }

    /** Says why a file has no {@link #text}, unless nobody would expect it to have one. */
    static FileContent skipped(Walk.File file, byte[] bytes) {
        if (TextFile.isBinary(bytes) && !TextFile.isNamedAsText(file.name())) {
            return new FileContent.Skipped("");
        }
        return new FileContent.Skipped(
                isTooLarge(file)
                        ? "not indexed, since it is larger than " + MAX_MEGABYTES + " MB"
                        : "not indexed, since it is not UTF-8 text; save it as that");
    }

    /** Makes the document of a file. The export is null unless kcp wrote the file. */
    FileContent read(long id, Walk.File file, String text, @Nullable IndexedExport export) {
        String name = export == null ? file.name() : export.name();
        String format = TextFile.format(file.name());
        boolean isNote = TextFile.isMarkdown(file.name());
        // Masking comes first, since it knows a secret by the key before it, and a facet's value has lost that key.
        Note note = isNote && (source.has(Enrichment.FRONTMATTER) || source.has(Enrichment.WIKILINKS))
                ? Note.parse(context.storage().mask(export == null ? text : export.markdown()))
                : Note.PLAIN;
        List<String> aliases = source.has(Enrichment.FRONTMATTER) ? note.aliases() : List.of();
        String heading = export == null ? null : export.heading();
        String title =
                heading != null ? heading : name + (aliases.isEmpty() ? "" : " (" + String.join(", ", aliases) + ")");
        Instant now = context.clock().instant();
        Instant modified = file.modified().toInstant();
        var document = new Document(
                FileIds.documentId(id),
                COLLECTION,
                Printable.line(title),
                export == null ? text : export.text(),
                modified.isAfter(now) ? now : modified,
                String.valueOf(file.path().getParent()),
                Map.of("path", source.folder().resolve(name).toString(), "label", source.label(), "format", format),
                "",
                facets(file.name(), note));
        // The name is masked here, since it is stored in lower case, in which some secrets are not recognised.
        List<String> names = Stream.concat(Stream.of(context.storage().mask(name)), aliases.stream())
                .toList();
        return new FileContent.Text(
                document, names, source.has(Enrichment.WIKILINKS) ? note.links() : List.of(), note.problem(), export);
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
                            (RESERVED_FACETS.contains(property.name()) ? "property." : "") + property.name(),
                            property.value())));
        }
        return facets;
    }

    /** The prefixes of a path that end before a slash, such as {@code a} and {@code a/b} for {@code a/b/c}. */
    private static Stream<String> parents(String path) {
        return IntStream.range(1, path.length())
                .filter(at -> path.charAt(at) == '/')
                .mapToObj(at -> path.substring(0, at));
    }

    private static boolean isTooLarge(Walk.File file) {
        return file.size() > MAX_MEGABYTES << 20;
    }
}
