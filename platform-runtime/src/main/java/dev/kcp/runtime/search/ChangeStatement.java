package dev.kcp.runtime.search;

import static java.util.stream.Collectors.toSet;

import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.analysis.StopWords;
import dev.kcp.runtime.search.analysis.Word;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A sentence that says, in English, that something was given up, or was taken up in place of something else.
 *
 * @param object the terms of the one or two words that name it
 */
record ChangeStatement(String sentence, Set<String> object, boolean isAdoption) {
    private static final String OBJECT = "(?<object>(?:[^\\s,;:.!?()—]++(?:\\.\\w++)*+ ?){1,4})";

    private static final List<Pattern> REPORTS = patterns(
            "\\b(?:now|chose|went|\\w+ed)\\b.{0,120}?\\b(?:instead of|in place of|rather than) " + OBJECT,
            "\\b(?:no longer (?:\\w+ (?:on |in |with )?)?|(?:switched|moved|migrated|changed) (?:\\w+ ){0,4}from "
                    + "|(?:replaced|reverted|rejected|abandoned|dropped|removed|retired|scrapped|ditched|undid|rolled back) "
                    + "|(?:stopped using|decided against|gave up on|got rid of) )" + OBJECT,
            "(?<object>(?:[^\\s,;:.!?()—]++ ){1,2})(?:is|was|are|were|has been|have been) (?:now )?"
                    + "(?:gone|replaced|reverted|rejected|abandoned|superseded|dropped|removed|rolled back|no longer)\\b");

    private static final Pattern ADOPTION = Pattern.compile(
            "\\b(?:(?:switched|migrated|moved over|we moved|we changed) (?:\\w+ ){0,4}?to|now uses?) " + OBJECT,
            Pattern.CASE_INSENSITIVE);

    private static final Pattern NEGATION = Pattern.compile("(?i)(?:\\bnot|\\bnever|n['’]t)(?: \\w+)? $");

    /** From the user, an order is a decision too. From the agent, it is a proposal. */
    private static final List<Pattern> ORDERS = patterns(
            "\\b(?:instead of|in place of|rather than|replace|revert|drop|undo|scrap|roll back|get rid of|(?:switch|move) (?:away )?from"
                    + "|(?:stop|not|n['’]t|never) (?:use|using|keep|want)) " + OBJECT);

    /** Each match of the patterns holds one of these, which are much faster to look for. */
    private static final List<String> CUES = List.of(
            ("instead,place,switched,migrated,moved,changed,rather,longer,from,replac,revert,reject,abandon,drop,remov,retired,scrap,ditch,undid,undo,roll,"
                            + "gone,supersed,against,gave up,rid of, use, using, keep, want")
                    .split(",", -1));

    private static final Pattern BETWEEN_SENTENCES = Pattern.compile("(?<=[.!?])\\s++|\\n");
    private static final Pattern HYPOTHETICAL =
            Pattern.compile("(?i)\\?$|\\b(?:if|once|would|could|might|should|can be|let me)\\b");

    static List<ChangeStatement> in(String message, boolean isPrompt, Analyzer analyzer) {
        return assertions(message)
                .filter(ChangeStatement::mayTellOfChange)
                .flatMap(sentence -> Stream.of(REPORTS, isPrompt ? ORDERS : List.<Pattern>of(), List.of(ADOPTION))
                        .flatMap(List::stream)
                        .flatMap(pattern -> pattern.matcher(sentence)
                                .results()
                                .filter(change -> !NEGATION.matcher(sentence)
                                        .region(0, change.start())
                                        .find())
                                .map(change -> new ChangeStatement(
                                        sentence, named(change.group("object"), analyzer), pattern.equals(ADOPTION)))))
                .filter(change -> !change.object.isEmpty())
                .toList();
    }

    /** The sentences of a message that are no questions, conditions or proposals. */
    static Stream<String> assertions(String message) {
        return BETWEEN_SENTENCES
                .splitAsStream(message.replace("`", "").replace("*", ""))
                .filter(sentence -> !HYPOTHETICAL.matcher(sentence).find());
    }

    private static boolean mayTellOfChange(String sentence) {
        String lower = sentence.toLowerCase(Locale.ROOT);
        return CUES.stream().anyMatch(lower::contains);
    }

    private static Set<String> named(String object, Analyzer analyzer) {
        return analyzer.words(object).stream()
                .filter(word -> word.kind() == Word.Kind.PLAIN)
                .dropWhile(word -> StopWords.isGeneral(word.folded()))
                .takeWhile(word -> !StopWords.isGeneral(word.folded()))
                .limit(2)
                .map(Word::term)
                .collect(toSet());
    }

    private static List<Pattern> patterns(String... regexes) {
        return Stream.of(regexes)
                .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
                .toList();
    }
}
