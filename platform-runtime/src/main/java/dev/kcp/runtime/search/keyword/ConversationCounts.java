package dev.kcp.runtime.search.keyword;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.search.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The exchanges of one conversation, and how often each term of a query occurs in them. Passages are numbered from 0 across its parts. */
final class ConversationCounts {
    /** A prompt, the work that follows, and the answer that ends it. */
    static final class Exchange {
        final int first;
        int end;
        int words;
        int messageWords;
        int promptWords;

        /** By term; null while there is no occurrence. */
        int @Nullable [] counts;

        int @Nullable [] messageCounts;
        int @Nullable [] promptCounts;

        Exchange(int first) {
            this.first = first;
        }
    }

    final List<Exchange> exchanges = new ArrayList<>();
    final DocumentCatalog.Item[] items;

    /** By term, in all prompts and answers. */
    final int[] messageCounts;

    final int messageWords;

    private final int terms;
    private final Map<DocumentCatalog.Item, Integer> offsets = new HashMap<>();
    private final int[] numbersInItem;
    private final int[] exchangeOf;
    private final int[] @Nullable [] counts;

    ConversationCounts(DocumentCatalog.Group group, int terms) {
        this.terms = terms;
        int size = group.items.stream().mapToInt(item -> item.lengths.length).sum();
        items = new DocumentCatalog.Item[size];
        numbersInItem = new int[size];
        exchangeOf = new int[size];
        counts = new int[size][];
        messageCounts = new int[terms];
        messageWords = group.items.stream().mapToInt(item -> item.messageWords).sum();
        int at = 0;
        Role before = Role.TEXT;
        for (DocumentCatalog.Item item : group.items) {
            offsets.put(item, at);
            for (int n = 0; n < item.lengths.length; n++, at++) {
                Role role = item.role(n);
                if (at == 0 || (role != before && (role == Role.PROMPT || role == Role.REWOUND))) {
                    exchanges.add(new Exchange(at));
                }
                Exchange exchange = exchanges.getLast();
                exchange.end = at + 1;
                exchange.words += item.lengths[n];
                exchange.messageWords += role.isMessage() ? item.lengths[n] : 0;
                exchange.promptWords += role == Role.PROMPT ? item.lengths[n] : 0;
                items[at] = item;
                numbersInItem[at] = n;
                exchangeOf[at] = exchanges.size() - 1;
                before = role;
            }
        }
    }

    /** Counts occurrences of a term in the passage with this key. */
    void add(DocumentCatalog.Item item, int key, int term, int count) {
        int passage = requireNonNull(offsets.get(item)) + key - item.key;
        Exchange exchange = exchanges.get(exchangeOf[passage]);
        counts[passage] = plus(counts[passage], term, count);
        exchange.counts = plus(exchange.counts, term, count);
        if (role(passage).isMessage()) {
            exchange.messageCounts = plus(exchange.messageCounts, term, count);
            messageCounts[term] += count;
        }
        if (role(passage) == Role.PROMPT) {
            exchange.promptCounts = plus(exchange.promptCounts, term, count);
        }
    }

    /** By term; null if the passage has none. */
    int @Nullable [] counts(int passage) {
        return counts[passage];
    }

    int numberInItem(int passage) {
        return numbersInItem[passage];
    }

    Role role(int passage) {
        return items[passage].role(numbersInItem[passage]);
    }

    int words(int passage) {
        return items[passage].lengths[numbersInItem[passage]];
    }

    private int[] plus(int @Nullable [] sums, int term, int count) {
        int[] changed = sums == null ? new int[terms] : sums;
        changed[term] += count;
        return changed;
    }
}
