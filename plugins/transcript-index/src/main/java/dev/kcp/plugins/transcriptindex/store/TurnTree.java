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

/** The turns of a conversation, each with the one that it goes on from. Those that do not lead to the latest were rewound. */
final class TurnTree {
    /** A prompt and all that follows it, up to the next. */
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

    /** Takes the place of the record's prompt, or null if it has none. */
    void add(Entry.Link link, @Nullable Position prompt) {
        long hash = StoredText.hash(link.id());
        if (turnOfRecord.containsKey(hash)) {
            return;
        }
        int latest = turns.size() - 1;
        String parent = link.parent();
        int turn = parent == null ? latest : parent.isEmpty() ? 0 : assign(StoredText.hash(parent), latest);
        if (prompt != null) {
            branched |= turn != latest;
            turns.add(new Turn(turn, prompt));
        }
        assign(hash, prompt == null ? turn : latest + 1);
    }

    /** Whether a prompt that was added goes on from an earlier turn. */
    boolean hasBranched() {
        return branched;
    }

    /** Tells whether the block at a place was rewound. */
    Predicate<Position> rewound() {
        var live = new BitSet();
        for (int turn = turns.size() - 1;
                turn > 0;
                turn = Math.min(turn - 1, turns.get(turn).parent())) {
            live.set(turn);
        }
        var starts = new TreeMap<Position, Boolean>();
        for (int turn = 0; turn < turns.size(); turn++) {
            starts.put(turns.get(turn).start(), turn > 0 && !live.get(turn));
        }
        return position -> requireNonNull(starts.floorEntry(position)).getValue();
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
