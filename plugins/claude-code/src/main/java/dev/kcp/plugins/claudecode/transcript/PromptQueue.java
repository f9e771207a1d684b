package dev.kcp.plugins.claudecode.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Follows the client's queue of prompts, so that each counts once. A prompt that leaves the queue during a turn may have a
 * record of its own, before or after that, or none.
 */
final class PromptQueue {
    /** A prompt is given up after so many records, since each pass reads again from where it joined. */
    private static final int MAX_WAIT = 500;

    private enum State {
        WAITING,
        /** It begins a turn, and its record is yet to come. */
        DEQUEUED,
        /** Its record came while it was still in the queue. */
        RECORDED,
        /** It counted as it left the queue, and a record of it would be a second one. */
        ABSORBED,
        /** It has had that record too, which a pass must not resume at. */
        DONE
    }

    private record Item(String text, long joined, State state) {}

    private final List<Item> items = new ArrayList<>();
    private long records;

    boolean isEmpty() {
        return items.isEmpty();
    }

    /** Takes each record in turn, and returns the text that counts as said in it. */
    String next(TranscriptRecord record) {
        String text = record.message().text();
        records++;
        items.removeIf(item -> item.joined() < records - MAX_WAIT);
        return switch (record.type()) {
            case ENQUEUED -> {
                // A file's first line is given to every pass, and what joins there is sent at once.
                if (records > 1) {
                    items.add(new Item(text.strip(), records, State.WAITING));
                }
                yield "";
            }
            case DEQUEUED -> {
                take("", State.WAITING).ifPresent(item -> put(item.text(), State.DEQUEUED));
                yield "";
            }
            case WITHDRAWN -> {
                items.removeIf(item -> item.state() == State.WAITING);
                yield "";
            }
            case ABSORBED -> absorb(text.strip());
            case USER, QUEUED_PROMPT -> text.isBlank() || isFirstRecord(text.strip()) ? text : "";
            case ASSISTANT -> {
                items.removeIf(item -> item.state() != State.WAITING && item.state() != State.RECORDED);
                yield text;
            }
            default -> text;
        };
    }

    private String absorb(String named) {
        if (take(named, State.RECORDED).isPresent()) {
            return "";
        }
        String text = take(named, State.WAITING).map(Item::text).orElse(named);
        put(text, State.ABSORBED);
        return text;
    }

    private boolean isFirstRecord(String text) {
        if (take(text, State.ABSORBED).isPresent()) {
            put(text, State.DONE);
            return false;
        }
        if (take(text, State.DEQUEUED).isEmpty()) {
            take(text, State.WAITING).ifPresent(_ -> put(text, State.RECORDED));
        }
        return true;
    }

    private void put(String text, State state) {
        items.add(new Item(text, records, state));
    }

    /** Removes the first item in that state that has the text, or any text if it is empty. */
    private Optional<Item> take(String text, State state) {
        Optional<Item> found = items.stream()
                .filter(item ->
                        item.state() == state && (text.isEmpty() || item.text().equals(text)))
                .findFirst();
        found.ifPresent(items::remove);
        return found;
    }
}
