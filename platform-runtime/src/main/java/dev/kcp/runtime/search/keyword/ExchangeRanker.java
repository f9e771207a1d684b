package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Role;
import dev.kcp.runtime.search.query.ParsedQuery;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks the passages of conversations. A question's words are spread over an exchange, and its answer may have none of them,
 * so a passage scores the weighted sum of six BM25 scores: its own; those of its exchange's prompt, messages and whole
 * text; that of the messages of the exchange before; and that of all messages of its conversation.
 */
final class ExchangeRanker {
    /** They add up to 2, as do the two scores of a document that is no conversation. */
    private static final double PASSAGE = 0.54;

    private static final double PROMPT = 0.13;
    private static final double MESSAGES = 0.25;
    private static final double EXCHANGE = 0.2;
    private static final double MESSAGES_BEFORE = 0.11;
    private static final double CONVERSATION = 0.77;

    private static final double USUAL_PROMPT_WORDS = 40;

    /** Priors choose among a conversation's passages. Only this share of them counts for its rank among other conversations. */
    private static final double PRIOR_IN_RANK = 0.2;

    private static final int MAX_PASSAGES_EACH = 12;

    /** How many passages of one exchange may be hits without a word of the query. */
    private static final int MAX_WITHOUT_WORDS = 2;

    /** How many passages are returned beside the best of each conversation. */
    private static final int MAX_FURTHER_PASSAGES = 30;

    /**
     * A scored passage.
     *
     * @param words the score of its words alone
     * @param weighted that with its time
     */
    private record Scored(
            int passage, int exchange, PassagePrior.Place place, double words, double weighted, double prior) {
        double score() {
            return weighted * prior;
        }
    }

    private record Chosen(ConversationCounts conversation, Scored scored, double score) {}

    private final FilteredDocuments scope;
    private final Postings[] lists;
    private final double[] passageIdf;
    private final double[] groupIdf;
    private final PassagePrior prior;
    private final TimeWeight time;

    /** Whoever searches for a single word wants to see it. */
    private final boolean needsOwnMatch;

    ExchangeRanker(
            FilteredDocuments scope,
            Postings[] lists,
            double[] passageIdf,
            double[] groupIdf,
            ParsedQuery query,
            TimeWeight time) {
        this.scope = scope;
        this.lists = lists;
        this.passageIdf = passageIdf.clone();
        this.groupIdf = groupIdf.clone();
        this.time = time;
        prior = new PassagePrior(query.intent());
        needsOwnMatch = !query.intent().isQuestion() && query.keyWords().size() <= 1;
        for (int n = 0; n < lists.length; n++) {
            // A conversation seldom says its own date.
            if (query.dateTerms().contains(lists[n].termQuery.term())) {
                this.passageIdf[n] *= 0.1;
                this.groupIdf[n] *= 0.1;
            }
        }
    }

    /** The best passage of each of these conversations, and the best of their other passages. */
    List<Bm25Ranker.Ranked> best(List<DocumentCatalog.Group> groups) {
        var chosen = new ArrayList<Chosen>();
        var further = new ArrayList<Chosen>();
        for (ConversationCounts conversation : count(groups)) {
            List<Chosen> passages = best(conversation);
            passages.stream().limit(1).forEach(chosen::add);
            passages.stream().skip(1).forEach(further::add);
        }
        further.stream()
                .sorted(Comparator.comparingDouble(Chosen::score).reversed())
                .limit(MAX_FURTHER_PASSAGES)
                .forEach(chosen::add);
        return chosen.stream().map(this::explained).toList();
    }

    private Collection<ConversationCounts> count(List<DocumentCatalog.Group> groups) {
        var conversations = new LinkedHashMap<DocumentCatalog.Group, ConversationCounts>();
        groups.forEach(group -> conversations.put(group, new ConversationCounts(group, lists.length)));
        for (int term = 0; term < lists.length; term++) {
            Postings list = lists[term];
            for (int n = 0; n < list.size; n++) {
                ConversationCounts conversation = conversations.get(list.items[n].group);
                if (conversation != null) {
                    conversation.add(list.items[n], list.keys[n], term, list.counts[n]);
                }
            }
        }
        return conversations.values();
    }

    private List<Chosen> best(ConversationCounts conversation) {
        var best = new PriorityQueue<Scored>(
                Comparator.comparingDouble(Scored::score).thenComparingInt(one -> -one.passage));
        double rank = 0;
        for (int at = 0; at < conversation.exchanges.size(); at++) {
            for (Scored scored : score(conversation, at)) {
                rank = Math.max(rank, scored.weighted * (1 + PRIOR_IN_RANK * (scored.prior - 1)));
                if (best.size() < MAX_PASSAGES_EACH) {
                    best.add(scored);
                } else if (scored.score() >= best.element().score()) {
                    best.add(scored);
                    best.remove();
                }
            }
        }
        var sorted = new ArrayList<Scored>();
        while (!best.isEmpty()) {
            sorted.addFirst(best.remove());
        }
        double scale = sorted.isEmpty() ? 0 : rank / sorted.getFirst().score();
        return sorted.stream()
                .map(scored -> new Chosen(conversation, scored, scale * scored.score()))
                .toList();
    }

    /** Work needs a word of its own. For a message, one in any message of its exchange or of the one before will do. */
    private List<Scored> score(ConversationCounts conversation, int at) {
        ConversationCounts.Exchange exchange = conversation.exchanges.get(at);
        boolean isSpokenOf =
                exchange.messageCounts != null || (at > 0 && conversation.exchanges.get(at - 1).messageCounts != null);
        if (exchange.counts == null && !isSpokenOf) {
            return List.of();
        }
        double context = IntStream.range(0, lists.length)
                .mapToDouble(term -> context(conversation, at, term))
                .sum();
        double position = (double) at / Math.max(1, conversation.exchanges.size() - 1);
        var scored = new ArrayList<Scored>();
        var wordless = new ArrayList<Scored>();
        boolean answerFollows = false;
        boolean isLastAnswer = true;
        int itemKey = 0;
        double timeFactor = 0;
        for (int passage = exchange.end - 1; passage >= exchange.first; passage--) {
            Role role = conversation.role(passage);
            DocumentCatalog.Item item = conversation.items[passage];
            if (item.key != itemKey) {
                itemKey = item.key;
                timeFactor = scope.itemOf(item.key) == null ? 0 : time.factor(item.time);
            }
            isLastAnswer &= !(answerFollows && role.isWork());
            answerFollows |= role == Role.ANSWER;
            if (conversation.counts(passage) != null
                    || (role.isMessage()
                            && isSpokenOf
                            && !needsOwnMatch
                            && timeFactor > 0
                            && scope.takes(item.key + conversation.numberInItem(passage)))) {
                double words = context;
                for (int term = 0; conversation.counts(passage) != null && term < lists.length; term++) {
                    words += own(conversation, passage, term);
                }
                boolean concludes = role == Role.ANSWER && isLastAnswer;
                var place = new PassagePrior.Place(
                        role,
                        conversation.words(passage),
                        concludes,
                        concludes && (passage == 0 || conversation.role(passage - 1) != Role.ANSWER),
                        position);
                (conversation.counts(passage) == null ? wordless : scored)
                        .add(new Scored(
                                passage,
                                at,
                                place,
                                words,
                                words * timeFactor,
                                prior.of(place, hasAll(conversation.counts(passage)))));
            }
        }
        wordless.reversed().stream()
                .sorted(Comparator.comparingDouble(Scored::score).reversed())
                .limit(MAX_WITHOUT_WORDS)
                .forEach(scored::add);
        return scored;
    }

    private double own(ConversationCounts conversation, int passage, int term) {
        double usual = scope.sizesOf(conversation.items[passage]).wordsInPassage(conversation.role(passage));
        return PASSAGE
                * passageIdf[term]
                * Bm25.tfNorm(count(conversation.counts(passage), term), conversation.words(passage) / usual);
    }

    private double context(ConversationCounts conversation, int at, int term) {
        ConversationCounts.Exchange exchange = conversation.exchanges.get(at);
        FilteredDocuments.Sizes sizes = scope.sizesOf(conversation.items[exchange.first]);
        double nearby =
                PROMPT * Bm25.tfNorm(count(exchange.promptCounts, term), exchange.promptWords / USUAL_PROMPT_WORDS)
                        + MESSAGES * messages(exchange, term, sizes)
                        + EXCHANGE * Bm25.tfNorm(count(exchange.counts, term), exchange.words / sizes.wordsInExchange())
                        + (at == 0 ? 0 : MESSAGES_BEFORE * messages(conversation.exchanges.get(at - 1), term, sizes));
        return passageIdf[term] * nearby
                + groupIdf[term]
                        * CONVERSATION
                        * Bm25.tfNorm(
                                conversation.messageCounts[term],
                                conversation.messageWords / sizes.messageWordsInGroup());
    }

    private static double messages(ConversationCounts.Exchange exchange, int term, FilteredDocuments.Sizes sizes) {
        return Bm25.tfNorm(count(exchange.messageCounts, term), exchange.messageWords / sizes.messageWordsInExchange());
    }

    private static boolean hasAll(int @Nullable [] counts) {
        for (int term = 0; counts != null && term < counts.length; term++) {
            if (counts[term] == 0) {
                return false;
            }
        }
        return counts != null && counts.length > 1;
    }

    private static int count(int @Nullable [] counts, int term) {
        return counts == null ? 0 : counts[term];
    }

    /** A reason names the words that it matched only if they are in the passage, or in a message of its exchange. */
    private Bm25Ranker.Ranked explained(Chosen chosen) {
        ConversationCounts conversation = chosen.conversation;
        Scored scored = chosen.scored;
        ConversationCounts.Exchange exchange = conversation.exchanges.get(scored.exchange);
        var reasons = new ArrayList<Reason>();
        for (int term = 0; term < lists.length; term++) {
            double score = own(conversation, scored.passage, term) + context(conversation, scored.exchange, term);
            if (score > 0) {
                TermQuery termQuery = lists[term].termQuery;
                int own = count(conversation.counts(scored.passage), term);
                reasons.add(new Reason(
                        termQuery.what() + ": " + own + " in this passage, " + count(exchange.counts, term)
                                + " in its exchange, " + conversation.messageCounts[term] + " in all messages",
                        own + count(exchange.messageCounts, term) > 0 ? termQuery.words() : "",
                        score));
            }
        }
        DocumentCatalog.Item item = conversation.items[scored.passage];
        double timeless = chosen.score / time.factor(item.time);
        Bm25Ranker.addUnlessZero(reasons, scored.place.what(), timeless - scored.words);
        Bm25Ranker.addUnlessZero(reasons, time.what(), chosen.score - timeless);
        return new Bm25Ranker.Ranked(item, conversation.numberInItem(scored.passage), chosen.score, reasons);
    }
}
