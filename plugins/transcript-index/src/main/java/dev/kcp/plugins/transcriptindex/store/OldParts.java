package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The parts of a conversation that were stored before {@code tables-4.sql}. As its transcript is read once more, each entry
 * is matched with its block. Blocks are completed and added, and none is removed, so the parts keep their ids and all that the
 * transcript no longer has.
 */
final class OldParts {
    /** How many stored blocks an entry may pass over. A prompt passes any number, so that matching cannot stay stuck. */
    private static final int LOOKAHEAD = 20;

    private static final int COMPARED_CHARS = 200;

    /** No shorter text was cut, by kcp or by a client. */
    private static final int MIN_CUT_CHARS = 30_000;

    private record Part(Document document, List<String> blocks) {}

    private final PluginContext context;
    private final Database.Transaction transaction;
    private final ConversationWriter.Stored stored;
    private final Map<Integer, Optional<Part>> parts = new HashMap<>();
    private final Set<Integer> changed = new TreeSet<>();

    /** The place after the last block that was matched. */
    private Position next;

    OldParts(PluginContext context, Database.Transaction transaction, ConversationWriter.Stored stored) {
        this.context = context;
        this.transaction = transaction;
        this.stored = stored;
        next = stored.matched();
    }

    /** Finds the block of an entry that is stored, and puts back what was cut from it. */
    Optional<Position> match(String block, String folder, Instant time) {
        Optional<Position> found = find(block, BlockType.of(block) == BlockType.PROMPT ? Integer.MAX_VALUE : LOOKAHEAD);
        found.ifPresent(at -> {
            List<String> blocks = blocks(at.part());
            String old = blocks.get(at.block());
            if (Deduplicator.isPointer(old) && block.length() > MIN_CUT_CHARS) {
                String part = stored.identity().partId(at.part());
                transaction.update(
                        "DELETE FROM transcript_index_repeats WHERE part = ? AND block = ?", part, at.block());
                blocks.set(
                        at.block(),
                        new Deduplicator(context, transaction)
                                .once(
                                        block,
                                        new PartWriter.Place(part, at.block()),
                                        stored.identity().sessionId(),
                                        folder,
                                        time));
                changed.add(at.part());
            } else if (block.length() > old.length() && (StoredText.isShortened(old) || block.startsWith(old))) {
                blocks.set(at.block(), block);
                changed.add(at.part());
            }
            next = at.next();
        });
        return found;
    }

    /** Whether the next block says the same. */
    boolean isNext(String block, Instant time) {
        return isAmong(time) && find(block, 1).isPresent();
    }

    /** Adds a block after the last that was matched, unless it belongs after the old parts or to another project. */
    Optional<Position> insert(String block, String folder, Instant time) {
        Position at = next;
        if (!isAmong(time)
                || part(at.part())
                        .filter(part -> PartWriter.isSameProject(
                                context, part.document().project(), folder))
                        .isEmpty()) {
            return Optional.empty();
        }
        String id = stored.identity().partId(at.part());
        int index = Math.min(at.block(), blocks(at.part()).size());
        blocks(at.part()).add(index, block);
        // In two steps, since the place is in the table's key.
        transaction.update(
                "UPDATE transcript_index_repeats SET block = -block - 1 WHERE part = ? AND block >= ?", id, index);
        transaction.update("UPDATE transcript_index_repeats SET block = -block WHERE part = ? AND block < 0", id);
        changed.add(at.part());
        next = at.next();
        return Optional.of(at);
    }

    /** Returns whether any entry was matched or added. */
    boolean save() {
        if (next.equals(stored.matched())) {
            return false;
        }
        context.index()
                .put(changed.stream()
                        .flatMap(number -> part(number).stream())
                        .map(part -> part.document().withText(String.join("\n\n", part.blocks()) + "\n"))
                        .toList());
        transaction.update(
                "UPDATE transcript_index_conversations SET matched_part = ?, matched_block = ?, needs_backfill = 1 WHERE key = ?",
                next.part(),
                next.block(),
                stored.identity().key());
        return true;
    }

    /** Whether old blocks are still to come, and the last old part had not ended by then. */
    private boolean isAmong(Instant time) {
        return (next.part() < stored.oldParts()
                        || (next.part() == stored.oldParts()
                                && next.block() < blocks(next.part()).size()))
                && !time.isAfter(stored.ended())
                && part(stored.oldParts())
                        .filter(last -> time.isAfter(last.document().time().plus(PartWriter.MAX_DURATION)))
                        .isEmpty();
    }

    private Optional<Position> find(String block, int lookahead) {
        int passed = 0;
        for (int number = next.part(); number <= stored.oldParts() && passed < lookahead; number++) {
            List<String> blocks = blocks(number);
            for (int at = number == next.part() ? next.block() : 0;
                    at < blocks.size() && passed < lookahead;
                    at++, passed++) {
                if (isSame(blocks.get(at), block)) {
                    return Optional.of(new Position(number, at));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isSame(String old, String block) {
        if (Deduplicator.isPointer(old) && block.length() >= Deduplicator.MIN_CHARS) {
            return BlockType.of(old) == BlockType.of(block);
        }
        // The sign of a notice may differ.
        return BlockType.of(old) == BlockType.of(block)
                && (old.length() >= COMPARED_CHARS || old.length() == block.length())
                && old.regionMatches(1, block, 1, Math.min(old.length(), COMPARED_CHARS) - 1);
    }

    private List<String> blocks(int number) {
        return part(number).map(Part::blocks).orElse(List.of());
    }

    private Optional<Part> part(int number) {
        return parts.computeIfAbsent(
                number,
                _ -> context.index()
                        .get(stored.identity().partId(number))
                        .map(document -> new Part(document, new ArrayList<>(BlockType.blocks(document.text())))));
    }
}
