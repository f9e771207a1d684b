package dev.kcp.plugins.transcriptindex.store;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.store.Database;
import dev.kcp.api.transcript.Entry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The turns of a conversation, each with the one that it goes on from. Those that lead to no open branch were rewound. */
final class TurnTree {
    /** The place of a block that may begin a turn. A prompt always does, and another only if it leaves the latest. */
    record Opening(Position place, boolean isPrompt) {}

    /** An opening and all that follows it, up to the next. */
    private record Turn(int parent, Position start) {}

    private final Database.Transaction transaction;
    private final ConversationId identity;
    private final List<Turn> turns = new ArrayList<>();
    private final Map<Long, Integer> turnOfRecord = new HashMap<>();
    private final Map<Integer, StringBuilder> added = new TreeMap<>();
    private boolean branched;

    TurnTree(Database.Transaction transaction, ConversationId identity) {
        this.transaction = transaction;
        this.identity = identity;
        turns.add(new Turn(0, Position.START));
        record Row(int number, Turn turn, String hashes) {}
        for (Row stored : transaction.query(
                "SELECT * FROM transcript_index_turns WHERE key = ? ORDER BY number",
                row -> new Row(
                        (int) row.number("number"),
                        new Turn((int) row.number("parent"), new Position((int) row.number("part"), (int)
                                row.number("block"))),
                        row.text("hashes")),
                identity.key())) {
            if (stored.number() == turns.size()) {
                turns.add(stored.turn());
            }
            StoredText.hashes(stored.hashes())
                    .forEach(hash -> turnOfRecord.put(hash, Math.min(stored.number(), turns.size() - 1)));
        }
    }

    /** Takes null if the record has no block that may begin a turn. */
    void add(Entry.Link link, @Nullable Opening opening) {
        long hash = StoredText.hash(link.id());
        if (turnOfRecord.containsKey(hash)) {
            return;
        }
        int latest = turns.size() - 1;
        String parent = link.parent();
        int turn = parent == null ? latest : parent.isEmpty() ? 0 : assign(StoredText.hash(parent), latest);
        if (opening != null && (opening.isPrompt() || turn != latest)) {
            branched |= turn != latest;
            turns.add(new Turn(turn, opening.place()));
            turn = latest + 1;
        }
        assign(hash, turn);
    }

    /** Whether a turn that was added goes on from an earlier one than the last. */
    boolean hasBranched() {
        return branched;
    }

    /** Tells whether the block at a place was rewound. */
    Predicate<Position> rewound() {
        var live = new BitSet();
        openTips().stream().forEach(tip -> live.or(ancestry(tip)));
        var starts = new TreeMap<Position, Boolean>();
        for (int turn = 0; turn < turns.size(); turn++) {
            starts.put(turns.get(turn).start(), turn > 0 && !live.get(turn));
        }
        return position -> requireNonNull(starts.floorEntry(position)).getValue();
    }

    /**
     * The last turn of each branch that is in use. To go on from the middle of a branch is to rewind it. A rewound branch
     * cannot be taken up again, so to go on from the tip of one shows two terminals on one session, and closes nothing.
     */
    private BitSet openTips() {
        var tips = new BitSet();
        var continued = new BitSet();
        for (int turn = 1; turn < turns.size(); turn++) {
            int parent = parentOf(turn);
            int closed = parent;
            if (continued.get(parent)) {
                closed = tips.previousSetBit(turn);
                while (closed >= 0 && !ancestry(closed).get(parent)) {
                    closed = tips.previousSetBit(closed - 1);
                }
            }
            tips.clear(Math.max(0, closed));
            tips.set(turn);
            continued.set(parent);
        }
        return tips;
    }

    /** A turn and those that lead to it. */
    private BitSet ancestry(int tip) {
        var ancestry = new BitSet();
        ancestry.set(0);
        for (int turn = tip; turn > 0; turn = parentOf(turn)) {
            ancestry.set(turn);
        }
        return ancestry;
    }

    private int parentOf(int turn) {
        return Math.min(turn - 1, turns.get(turn).parent());
    }

    void save() {
        added.forEach((number, hashes) -> transaction.update(
                "INSERT INTO transcript_index_turns VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE SET hashes = hashes || ?7",
                identity.key(),
                number,
                identity.sessionId(),
                turns.get(number).parent(),
                turns.get(number).start().part(),
                turns.get(number).start().block(),
                new Database.Verbatim(hashes.toString())));
    }

    /** The turn of a record, which is the one given unless it has one. */
    private int assign(long hash, int turn) {
        Integer known = turnOfRecord.putIfAbsent(hash, turn);
        if (known != null) {
            return known;
        }
        added.computeIfAbsent(turn, _ -> new StringBuilder()).append(StoredText.listed(hash));
        return turn;
    }
}
