package dev.kcp.plugins.transcriptindex.exchange;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.Visibility;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A prompt and all that follows it up to the next. Prompts with nothing between them count as one.
 *
 * @param steps never empty; they lack the prompt if that is not stored, or is too far back
 * @param before the last block of the exchange before it
 * @param after the first block of the next
 */
record Exchange(
        List<Step> steps,
        @Nullable StoredBlock before,
        @Nullable StoredBlock after) {
    /** How far it is followed in each direction. */
    private static final int MAX_PARTS = 200;

    /** The exchange that a block belongs to, as far as the caller may see it. */
    static Exchange around(StoredBlock focus, Index index, Visibility visibility) {
        List<StoredBlock> own = StoredBlock.of(focus.part());
        Iterator<StoredBlock> earlier = Stream.concat(
                        own.subList(0, focus.index()).reversed().stream(),
                        neighbours(focus.part(), -1, index, visibility)
                                .flatMap(part -> StoredBlock.of(part).reversed().stream()))
                .iterator();
        Iterator<StoredBlock> later = Stream.concat(
                        own.stream().skip(focus.index() + 1L),
                        neighbours(focus.part(), 1, index, visibility).flatMap(part -> StoredBlock.of(part).stream()))
                .iterator();
        var blocks = new ArrayDeque<>(List.of(focus));
        StoredBlock before = null;
        while (before == null && earlier.hasNext()) {
            StoredBlock block = earlier.next();
            if (isBoundary(block, blocks.getFirst())) {
                before = block;
            } else {
                blocks.addFirst(block);
            }
        }
        StoredBlock after = null;
        while (after == null && later.hasNext()) {
            StoredBlock block = later.next();
            if (isBoundary(blocks.getLast(), block)) {
                after = block;
            } else {
                blocks.addLast(block);
            }
        }
        return new Exchange(Step.of(List.copyOf(blocks)), before, after);
    }

    StoredBlock first() {
        return steps.getFirst().block();
    }

    /** Where the step with a block of this exchange is. */
    int indexOf(StoredBlock block) {
        return (int) steps.stream().takeWhile(step -> !step.has(block)).count();
    }

    /** Where the last answer is, or -1. */
    int lastAnswer() {
        return steps.stream().map(step -> step.block().type()).toList().lastIndexOf(BlockType.ANSWER);
    }

    private static boolean isBoundary(StoredBlock block, StoredBlock next) {
        return next.type() == BlockType.PROMPT
                && (block.type() != BlockType.PROMPT || block.rewound() != next.rewound());
    }

    /** The parts before or after one, the nearest first. Each is read when it is needed. */
    private static Stream<Document> neighbours(Document part, int direction, Index index, Visibility visibility) {
        int colon = part.id().lastIndexOf(':') + 1;
        int number = Integer.parseInt(part.id().substring(colon));
        return IntStream.rangeClosed(1, MAX_PARTS)
                .mapToObj(distance -> index.get(part.id().substring(0, colon) + (number + direction * distance)))
                .takeWhile(Optional::isPresent)
                .flatMap(found -> found.flatMap(visibility::of).stream());
    }
}
