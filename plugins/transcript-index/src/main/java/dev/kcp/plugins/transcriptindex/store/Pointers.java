package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.search.Index;
import dev.kcp.api.store.Database;
import java.util.Map;

/** Follows the pointers that the {@link Deduplicator} leaves. */
public record Pointers(Index index, Database database) {
    /** A stored block or, if it only points to an equal one, that one. */
    public String resolve(String part, int number, String block) {
        if (!Deduplicator.isPointer(block)) {
            return block;
        }
        return database
                .query(
                        "SELECT holder.part, holder.block FROM transcript_index_repeats AS pointer JOIN transcript_index_repeats AS holder USING (hash) WHERE pointer.part = ? AND pointer.block = ? AND holder.holds = 1",
                        row -> Map.entry(row.text("part"), row.number("block")),
                        part,
                        number)
                .stream()
                .flatMap(holder -> index.get(holder.getKey()).stream()
                        .flatMap(found -> BlockType.blocks(found.text()).stream())
                        .skip(holder.getValue()))
                .findFirst()
                .orElse(block);
    }
}
