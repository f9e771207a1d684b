package dev.kcp.plugins.legacyimport;

import dev.kcp.api.Json;
import dev.kcp.api.PluginContext;
import dev.kcp.api.store.ForeignDatabase;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.tool.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A folder that bpcontext kept searchable, as its files describe it. A field that they leave out is empty. */
record BpcontextSource(String label, String path, String glob, List<String> enrichments) {
    /** Reads the sources that a {@code knowledge.db} lists. */
    static List<BpcontextSource> registeredIn(Path file, PluginContext context) {
        try (ForeignDatabase database = context.storage().openForeign(file)) {
            return database.query(
                    "SELECT label, path, glob, enrichments FROM knowledge_sources ORDER BY label",
                    row -> new BpcontextSource(
                            row.text("label"),
                            row.text("path"),
                            row.text("glob"),
                            names(row.text("enrichments"), context.json())));
        } catch (StorageException | IllegalArgumentException e) {
            throw new BadInputException("cannot read bpcontext's sources in " + file + " (" + e.getMessage()
                    + "); name what else to import with --from");
        }
    }

    private static List<String> names(String array, Json json) {
        return array.isBlank() || array.equals("null")
                ? List.of()
                : Stream.of(json.read(array, String[].class))
                        .filter(Objects::nonNull)
                        .toList();
    }
}
