package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts back the words that {@code kcp forget --text} of version 0.1 took out of a source's row, as far as the folders
 * on disk show what they were.
 */
record SourceRepair(Storage storage, Database database) {
    private static final int MAX_CANDIDATES = 100;

    private record Row(long id, String folder, String glob, String enrichments, String rulesFolder) {}

    void run() {
        for (Row row : database.query(
                "SELECT * FROM knowledge_sync_sources WHERE instr(project || glob || enrichments || guard, ?)",
                found -> new Row(
                        found.number("id"),
                        found.text("project"),
                        found.text("glob"),
                        found.text("enrichments"),
                        found.text("guard")),
                new Database.Verbatim(Storage.FORGOTTEN))) {
            var mended = new Row(
                    row.id(), path(row.folder()), row.glob(), enrichments(row.enrichments()), path(row.rulesFolder()));
            if (!mended.equals(row)) {
                database.write(transaction -> transaction.update(
                        "UPDATE knowledge_sync_sources SET project = ?, enrichments = ?, guard = ? WHERE id = ?",
                        new Database.Verbatim(mended.folder()),
                        new Database.Verbatim(mended.enrichments()),
                        new Database.Verbatim(mended.rulesFolder()),
                        row.id()));
            }
        }
    }

    /** Finds the set of enrichments that forgetting would turn into this text, or else returns all. */
    private String enrichments(String stored) {
        if (!stored.contains(Storage.FORGOTTEN)) {
            return stored;
        }
        List<Enrichment> all = List.of(Enrichment.values());
        return IntStream.iterate((1 << all.size()) - 1, bits -> bits >= 0, bits -> bits - 1)
                .mapToObj(bits -> all.stream()
                        .filter(one -> (bits & (1 << all.indexOf(one))) != 0)
                        .collect(Collectors.toSet()))
                .map(chosen -> String.join(",", Enrichment.words(chosen)))
                .filter(words -> storage.withoutForgotten(words).equals(storage.withoutForgotten(stored)))
                .findFirst()
                .orElse(String.join(",", Enrichment.words(Set.copyOf(all))));
    }

    /**
     * Finds the folder whose path forgetting would turn into this text. Unless there is exactly one, the text stays.
     */
    private String path(String stored) {
        if (!stored.contains(Storage.FORGOTTEN)) {
            return stored;
        }
        List<Path> found = List.of(Path.of("/"));
        for (Path step : Path.of(stored)) {
            String name = step.toString();
            found = found.stream()
                    .flatMap(folder -> (name.contains(Storage.FORGOTTEN)
                                    ? Stream.of(Objects.requireNonNullElse(
                                                    folder.toFile().list(), new String[0]))
                                            .filter(entry -> storage.withoutForgotten(entry)
                                                    .equals(storage.withoutForgotten(name)))
                                    : Stream.of(name))
                            .map(folder::resolve))
                    .filter(Files::isDirectory)
                    .limit(MAX_CANDIDATES)
                    .toList();
        }
        return found.size() == 1 ? found.getFirst().toString() : stored;
    }
}
