package dev.kcp.runtime.search;

import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Typos;
import dev.kcp.runtime.base.token.Tokenizer;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.analysis.StopWords;
import dev.kcp.runtime.search.analysis.Word;
import dev.kcp.runtime.search.query.ParsedQuery;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The key words of a query that no searched text has. */
public record UnseenWords(List<String> words, Verdict verdict) {
    /** What that means for the hits. */
    public enum Verdict {
        /** Nothing: the query is no question, or a hit says the same in other words. */
        SOUND,
        /** The store may have another word for it. */
        DOUBTFUL,
        /** They are about something else. */
        UNRELATED
    }

    /** Each costs a search. */
    private static final int MAX_CHECKED = 8;

    /** A shorter word is one letter away from many others, and stands inside them by chance. */
    private static final int MIN_GUESSED_LENGTH = 6;

    private static final Pattern LOWER_CASE_WORD = Pattern.compile("(?<!\\S)\\p{Ll}");

    /**
     * Checks the words that the hits lack, under the query's filters and as the caller sees the store. A question is beyond
     * the store if it names something unseen, or if most of its key words are unseen and no hit says the same in other words.
     */
    public static UnseenWords of(Query query, List<Hit> hits, SearchService search) {
        ParsedQuery parsed = ParsedQuery.of(query.text(), search.clock());
        // A list of words needs the note only where the hits hide that one of them is missing.
        if (parsed.intent().isLiteral()
                || (!parsed.intent().isQuestion()
                        && (hits.isEmpty() || parsed.keyWords().size() < 2))) {
            return new UnseenWords(List.of(), Verdict.SOUND);
        }
        var analyzer = new Analyzer();
        // A teammate's hit does not say what it matched. A note has an author too, but only local hits have a role.
        List<Hit> teammates = hits.stream()
                .filter(hit ->
                        hit.fields().containsKey("author") && !hit.fields().containsKey(Hit.ROLE))
                .toList();
        List<Word> matched = Stream.concat(
                        matched(hits, query.text(), analyzer).stream(),
                        teammates.stream()
                                .flatMap(hit ->
                                        analyzer
                                                .words(hit.title() + "\n" + hit.heading() + "\n" + hit.snippet())
                                                .stream()))
                .toList();
        List<String> unseen = parsed.keyWords().stream()
                .filter(word -> matched.stream().noneMatch(found -> standsFor(found, word))
                        && hits.stream()
                                .noneMatch(hit ->
                                        hit.snippet().toLowerCase(Locale.ROOT).contains(" " + word.folded())))
                .limit(MAX_CHECKED)
                .filter(word -> !isSeen(word, query, search, analyzer))
                .map(Word::folded)
                .toList();
        boolean isEnglish = analyzer.words(Text.truncate(query.text(), 2_000)).stream()
                .anyMatch(word -> word.folded().length() > 2 && StopWords.isGrammar(word.folded()));
        if (unseen.isEmpty() || !parsed.intent().isQuestion() || !isEnglish || !teammates.isEmpty()) {
            return new UnseenWords(unseen, Verdict.SOUND);
        }
        boolean isParaphrased = hits.stream()
                .flatMap(hit -> hit.reasons().stream())
                .anyMatch(reason -> reason.words().equals(query.text()));
        if ((2 * unseen.size() > parsed.keyWords().size() && !isParaphrased)
                || unseen.stream().anyMatch(word -> isName(word, query.text()))) {
            return new UnseenWords(unseen, Verdict.UNRELATED);
        }
        return new UnseenWords(unseen, isParaphrased ? Verdict.SOUND : Verdict.DOUBTFUL);
    }

    /** One line for the reader. */
    public String note() {
        return "never seen in what was searched: " + Text.oneLine(String.join(", ", words), 300)
                + (verdict == Verdict.UNRELATED ? ". For what is near, ask without that" : "");
    }

    private static boolean isSeen(Word word, Query query, SearchService search, Analyzer analyzer) {
        List<Hit> hits =
                search.findAsIndexed(query.withText(word.folded()).meaning(0).limit(1), _ -> 0, 1);
        List<Word> matched = matched(hits, "", analyzer);
        // A plugin's index need not say what it matched.
        return (!hits.isEmpty() && matched.isEmpty()) || matched.stream().anyMatch(found -> standsFor(found, word));
    }

    /** Leaves out the reasons that only vouch for a paraphrase of the query. */
    private static List<Word> matched(List<Hit> hits, String query, Analyzer analyzer) {
        return hits.stream()
                .flatMap(hit -> hit.reasons().stream())
                .map(Reason::words)
                .filter(words -> !words.equals(query))
                .distinct()
                .flatMap(words -> analyzer.words(words).stream())
                .toList();
    }

    /** Whether a word that was found is the one asked for, or a likely guess at it. */
    private static boolean standsFor(Word found, Word asked) {
        String typed = asked.folded();
        String stored = found.folded();
        if (found.term().equals(asked.term())
                || stored.startsWith(typed)
                || asked.parts().stream().anyMatch(part -> part.term().equals(found.term()))) {
            return true;
        }
        boolean isTypo =
                stored.charAt(0) == typed.charAt(0) && Typos.distance(typed, stored) <= (typed.length() < 9 ? 1 : 2);
        return typed.length() >= MIN_GUESSED_LENGTH
                ? isTypo || stored.contains(typed)
                : isTypo
                        && Arrays.equals(
                                typed.chars().sorted().toArray(),
                                stored.chars().sorted().toArray());
    }

    /**
     * A name or a term of art has no synonym that the store might have instead. It is a word that has a capital inside the
     * sentence, or that is no form of a verb and is too rare to be one token of a language model.
     */
    private static boolean isName(String word, String query) {
        String capitalized = word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
        boolean isTitleCase = !LOWER_CASE_WORD.matcher(query).find();
        return word.length() > 2
                && word.chars().allMatch(c -> c < 128)
                && ((!isTitleCase && query.contains(" " + capitalized))
                        || (!word.matches(".*(?:ing|ed|ly)")
                                && !Tokenizer.shared().isOneToken(" " + word)));
    }
}
