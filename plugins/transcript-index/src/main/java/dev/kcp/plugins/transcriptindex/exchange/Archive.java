package dev.kcp.plugins.transcriptindex.exchange;

import dev.kcp.api.search.Visibility;
import dev.kcp.plugins.transcriptindex.recall.Sessions;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The stored conversations, as one caller may see them. */
record Archive(Sessions sessions, Visibility visibility) {
    /** All steps of a conversation, by its key. */
    List<Step> steps(String key) {
        int parts = sessions
                .database()
                .query(
                        "SELECT parts FROM transcript_index_conversations WHERE key = ?",
                        row -> (int) row.number("parts"),
                        key)
                .stream()
                .findFirst()
                .orElse(0);
        return Step.of(IntStream.rangeClosed(1, parts)
                .mapToObj(number ->
                        sessions.context().index().get(key + ":" + number).flatMap(visibility::of))
                .flatMap(Optional::stream)
                .flatMap(part -> StoredBlock.of(part).stream())
                .toList());
    }

    Exchange exchange(StoredBlock block) {
        return Exchange.around(block, sessions.context().index(), visibility);
    }

    /** A block's text, also if it only points to an equal one. That one has not passed the Read rules, so a tool's must not be shown. */
    String text(StoredBlock block) {
        return BlockType.textOf(sessions.whole(block.part().id(), block.index(), block.stored()));
    }
}
