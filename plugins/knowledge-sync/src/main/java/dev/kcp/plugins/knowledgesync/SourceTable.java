package dev.kcp.plugins.knowledgesync;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import dev.kcp.api.tool.BadInputException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of registered folders. */
record SourceTable(Storage storage, Database database) {
    List<Source> all() {
        new SourceRepair(storage, database).run();
        return database.query("SELECT * FROM knowledge_sync_sources ORDER BY label", Source::of);
    }

    Optional<Source> find(String label) {
        List<Source> all = all();
        // Version 0.1 took forgotten text out of labels too.
        return Stream.of(label.strip(), storage.withoutForgotten(label.strip()))
                .flatMap(name -> all.stream().filter(source -> source.label().equalsIgnoreCase(name)))
                .findFirst();
    }

    Source named(String label) {
        return find(label).orElseThrow(() -> unknown(label));
    }

    /** The source with this label, or else those whose label contains it. No label stands for all sources. */
    List<Source> matching(@Nullable String label) {
        String part = requireNonNullElse(label, "").strip().toLowerCase(Locale.ROOT);
        List<Source> found = find(part)
                .map(List::of)
                .orElseGet(() -> all().stream()
                        .filter(source ->
                                source.label().toLowerCase(Locale.ROOT).contains(part))
                        .toList());
        if (found.isEmpty() && !part.isEmpty()) {
            throw unknown(part);
        }
        return found;
    }

    void insert(String label, Path folder, String link, String glob, Set<Enrichment> enrichments, String rulesFolder) {
        database.write(transaction -> transaction.update(
                "INSERT INTO knowledge_sync_sources (label, project, link, glob, enrichments, guard) VALUES (?, ?, ?, ?, ?, ?)",
                verbatim(
                        label,
                        folder.toString(),
                        link,
                        glob,
                        String.join(",", Enrichment.words(enrichments)),
                        rulesFolder)));
    }

    /** Changes how a source is read. The files that a Read rule withheld are checked again. */
    void update(
            Source old,
            String label,
            Path folder,
            String link,
            String glob,
            Set<Enrichment> enrichments,
            String rulesFolder) {
        database.write(transaction -> {
            transaction.update(
                    "UPDATE knowledge_sync_sources SET label = ?, project = ?, link = ?, glob = ?, enrichments = ?, guard = ? WHERE id = "
                            + old.id(),
                    verbatim(
                            label,
                            folder.toString(),
                            link,
                            glob,
                            String.join(",", Enrichment.words(enrichments)),
                            rulesFolder));
            transaction.update(
                    "UPDATE knowledge_sync_files SET stamp = 0, digest = '', withheld = 0 WHERE source = ? AND (withheld OR ?)",
                    old.id(),
                    !enrichments.equals(old.enrichments()));
        });
    }

    void markSynced(Source source, String fileKey, Instant time) {
        database.write(transaction -> transaction.update(
                "UPDATE knowledge_sync_sources SET identity = ?, synced = ? WHERE id = ?",
                new Database.Verbatim(fileKey),
                time.toEpochMilli(),
                source.id()));
    }

    private static Object[] verbatim(String... texts) {
        return Stream.of(texts).map(Database.Verbatim::new).toArray();
    }

    private BadInputException unknown(String label) {
        String labels = all().stream().map(Source::label).collect(joining(", "));
        return new BadInputException("there is no source '" + Printable.line(label) + "'; "
                + (labels.isEmpty()
                        ? "add one with: kcp knowledge add PATH --label LABEL"
                        : "the labels are " + labels));
    }
}
