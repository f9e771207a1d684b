package dev.kcp.plugins.transcriptindex.store;

import static java.util.stream.Collectors.groupingBy;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Database;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Stores a long text once in each project. Where it is said again, a line points to that place. */
record Deduplicator(PluginContext context, Database.Transaction transaction) {
    static final int MIN_CHARS = 1_000;

    private record Occurrence(
            long hash, boolean holds, PartWriter.Place place, String sessionId, String folder, Instant time) {}

    /** The block to store at this place: the one given, or a pointer to an equal one. */
    String once(String block, PartWriter.Place place, String sessionId, String folder, Instant time) {
        if (block.length() < MIN_CHARS) {
            return block;
        }
        long hash = StoredText.hash(block)
                + StoredText.hash(
                        folder.isEmpty()
                                ? ""
                                : context.projects().of(Path.of(folder)).root().toString());
        Optional<String> holder = transaction
                .query(
                        "SELECT part FROM transcript_index_repeats WHERE hash = ? AND holds = 1",
                        row -> row.text("part"),
                        hash)
                .stream()
                .findFirst();
        transaction.update(
                "INSERT OR REPLACE INTO transcript_index_repeats VALUES (?, ?, ?, ?, ?, ?, ?)",
                hash,
                holder.isEmpty(),
                place.part(),
                place.block(),
                sessionId,
                folder,
                time.toEpochMilli());
        return holder.map(part -> pointer(block, part)).orElse(block);
    }

    /** Moves each text whose only copy is about to be forgotten to the next conversation that points to it. */
    void relocateForgotten() {
        relocate(this::stays, "holds = 0");
    }

    /** Likewise for the texts of a conversation that is about to be cleared, whose places are then dropped. */
    void release(ConversationId identity) {
        String prefix = identity.key() + ":";
        String itsParts = "part > ?1 || ':' AND part < ?1 || ';'";
        relocate(
                occurrence -> !occurrence.place().part().startsWith(prefix),
                "holds = 1 AND " + itsParts,
                identity.key());
        transaction.update("DELETE FROM transcript_index_repeats WHERE " + itsParts, identity.key());
    }

    /** Looks at each text that has a place which meets a condition in SQL. */
    private void relocate(Predicate<Occurrence> stays, String condition, Object... arguments) {
        transaction
                .query(
                        "SELECT * FROM transcript_index_repeats WHERE hash IN (SELECT hash FROM transcript_index_repeats WHERE "
                                + condition + ") ORDER BY holds DESC, time",
                        row -> new Occurrence(
                                row.number("hash"),
                                row.number("holds") == 1,
                                new PartWriter.Place(row.text("part"), (int) row.number("block")),
                                row.text("session_id"),
                                row.text("project"),
                                Instant.ofEpochMilli(row.number("time"))),
                        arguments)
                .stream()
                .collect(groupingBy(Occurrence::hash))
                .values()
                .forEach(places -> relocate(places, stays));
    }

    private void relocate(List<Occurrence> places, Predicate<Occurrence> stays) {
        Occurrence holder = places.getFirst();
        List<Occurrence> survivors = holder.holds() && !stays.test(holder)
                ? places.stream().filter(stays).toList()
                : List.of();
        Optional<String> text = survivors.isEmpty()
                ? Optional.empty()
                : context.index()
                        .get(holder.place().part())
                        .flatMap(part -> BlockType.blocks(part.text()).stream()
                                .skip(holder.place().block())
                                .findFirst());
        text.ifPresent(block -> {
            PartWriter.Place successor = survivors.getFirst().place();
            survivors.forEach(occurrence -> replace(
                    occurrence.place(),
                    occurrence.place().equals(successor) ? block : pointer(block, successor.part())));
            transaction.update("DELETE FROM transcript_index_repeats WHERE hash = ? AND holds = 1", holder.hash());
            transaction.update(
                    "UPDATE transcript_index_repeats SET holds = 1 WHERE hash = ? AND part = ? AND block = ?",
                    holder.hash(),
                    successor.part(),
                    successor.block());
        });
    }

    private boolean stays(Occurrence occurrence) {
        return context.storage().mayKeep(occurrence.sessionId(), occurrence.folder(), occurrence.time());
    }

    private void replace(PartWriter.Place place, String block) {
        context.index().get(place.part()).ifPresent(part -> {
            var blocks = new ArrayList<>(BlockType.blocks(part.text()));
            if (place.block() < blocks.size()) {
                blocks.set(place.block(), block);
                context.index().put(List.of(part.withText(String.join("\n\n", blocks) + "\n")));
            }
        });
    }

    static boolean isPointer(String block) {
        return block.startsWith("[kcp: as in ", 2);
    }

    private static String pointer(String block, String part) {
        return BlockType.of(block).block("[kcp: as in " + part + "]");
    }
}
