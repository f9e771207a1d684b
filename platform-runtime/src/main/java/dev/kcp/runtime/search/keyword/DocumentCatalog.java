package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What ranking must know of each document, in memory and in the order of the keys: a join in SQL for each match would
 * cost more than the whole search may. Several threads may read it while none changes it.
 */
final class DocumentCatalog {
    /** A row of {@code entries}. */
    record Row(int key, String id, Place place, long time, String group, PassageLayout layout) {}

    /** A collection and a project, interned since many documents share them. */
    record Place(String collection, String project) {}

    /** The documents that are ranked as one. */
    static final class Group {
        /** The name up to its first slash; groups that share it collapse into one hit. Empty for a document that stands alone. */
        final String top;

        /** From 0; negative for a document that stands alone. */
        final int number;

        final boolean isSubgroup;
        /** In the order of their parts; empty for a document that stands alone. */
        final List<Item> items;

        long words;
        int documents;

        Group(String name, int number) {
            this.number = number;
            items = number < 0 ? List.of() : new ArrayList<>(1);
            isSubgroup = name.indexOf('/') >= 0;
            top = isSubgroup ? name.substring(0, name.indexOf('/')) : name;
        }
    }

    /** A document. */
    static final class Item {
        final int key;
        final Place place;
        final long time;
        final Group group;

        /** The words of each passage. */
        final char[] lengths;

        final int words;

        /** Its place in its group, by the number that ends its id. */
        final int part;

        /** The ordinal of each passage's role; empty if all are {@link Role#TEXT}. */
        private final byte[] roles;

        /** How many passages are prompts or answers, how many words they have, and how many exchanges they begin. */
        final int messages;

        final int messageWords;
        final int exchanges;

        @SuppressWarnings("EnumOrdinal") // The ordinals never leave the process.
        Item(Row row, Place place, Group group) {
            key = row.key();
            time = row.time();
            this.place = place;
            this.group = group;
            Matcher number = PART_NUMBER.matcher(group.number < 0 ? "" : row.id());
            part = number.find() ? Integer.parseInt(number.group(1)) : 0;
            lengths = new char[row.layout().count()];
            var ordinals = new byte[lengths.length];
            int sum = 0;
            int said = 0;
            int saidWords = 0;
            int prompts = 0;
            boolean hasRoles = false;
            for (int n = 0; n < lengths.length; n++) {
                Role role = row.layout().role(n);
                lengths[n] = (char) Math.min(row.layout().words(n), Character.MAX_VALUE);
                ordinals[n] = (byte) role.ordinal();
                hasRoles |= role != Role.TEXT;
                sum += lengths[n];
                said += role.isMessage() ? 1 : 0;
                saidWords += role.isMessage() ? lengths[n] : 0;
                prompts += role == Role.PROMPT && (n == 0 || ordinals[n - 1] != ordinals[n]) ? 1 : 0;
            }
            roles = hasRoles ? ordinals : NO_ROLES;
            words = sum;
            messages = said;
            messageWords = saidWords;
            exchanges = prompts;
        }

        Role role(int passage) {
            return roles.length == 0 ? Role.TEXT : ROLES[roles[passage]];
        }

        boolean isConversation() {
            return group.number >= 0 && roles.length > 0;
        }
    }

    private static final int NEAR = 16;
    private static final Pattern PART_NUMBER = Pattern.compile(":(\\d{1,9})$");
    private static final Role[] ROLES = Role.values();
    private static final byte[] NO_ROLES = {};

    private final List<Item> items = new ArrayList<>();
    /** By the passages' keys. */
    private final BitSet code = new BitSet();

    private int[] keys = new int[1_024];

    /** The position that was last looked up, by any thread. It is only a guess, and so needs no lock. */
    private int last;

    private final Map<Place, Place> places = new HashMap<>();
    private final Map<String, Group> groups = new HashMap<>();

    /** Adds a document, unless it is known: keys only grow. */
    void add(Row row) {
        if (!items.isEmpty() && row.key() <= items.getLast().key) {
            return;
        }
        Group group = row.group().isEmpty()
                ? new Group("", -1)
                : groups.computeIfAbsent(row.group(), name -> new Group(name, groups.size()));
        var item = new Item(row, places.computeIfAbsent(row.place(), place -> place), group);
        group.words += item.words;
        group.documents++;
        if (group.number >= 0) {
            int at = group.items.size();
            while (at > 0 && group.items.get(at - 1).part > item.part) {
                at--;
            }
            group.items.add(at, item);
        }
        if (items.size() == keys.length) {
            keys = Arrays.copyOf(keys, keys.length * 2);
        }
        for (int n = 0; n < item.lengths.length; n++) {
            code.set(item.key + n, row.layout().isCode(n));
        }
        keys[items.size()] = item.key;
        items.add(item);
    }

    void remove(int key) {
        int at = Arrays.binarySearch(keys, 0, items.size(), key);
        if (at >= 0) {
            Item item = items.remove(at);
            System.arraycopy(keys, at + 1, keys, at, items.size() - at);
            item.group.words -= item.words;
            item.group.documents--;
            if (item.group.number >= 0) {
                item.group.items.remove(item);
            }
        }
    }

    boolean isCode(int passage) {
        return code.get(passage);
    }

    int size() {
        return items.size();
    }

    int namedGroups() {
        return groups.size();
    }

    Item get(int position) {
        return items.get(position);
    }

    /** The position of the document that has this passage; negative if there is none. */
    int positionOf(int passage) {
        // Postings are read in order, so most are in one of the next few documents.
        int from = last;
        boolean near = from + NEAR < items.size() && keys[from] <= passage && passage < keys[from + NEAR];
        int found = Arrays.binarySearch(keys, near ? from : 0, near ? from + NEAR : items.size(), passage);
        int at = found >= 0 ? found : -found - 2;
        last = Math.max(0, at);
        return at >= 0 && passage < keys[at] + items.get(at).lengths.length ? at : -1;
    }

    /** One more than the last passage's key. */
    int end() {
        return items.isEmpty() ? 0 : items.getLast().key + items.getLast().lengths.length;
    }
}
