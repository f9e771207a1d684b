package dev.kcp.runtime.search.query;

import dev.kcp.api.text.Text;
import java.util.regex.Pattern;

/**
 * What kind of thing a query asks for, as far as its English wording tells.
 *
 * @param isLiteral whether it names a text to be found: a phrase, an identifier, a command or an error
 * @param isQuestion whether it is worded as one, or is a sentence in Chinese or Japanese
 * @param asksForLatest whether it asks how something ended, or stands now
 */
public record QueryIntent(
        boolean isLiteral, boolean isQuestion, boolean asksWhy, boolean asksForCommand, boolean asksForLatest) {
    private static final int MAX_CHARS = 2_000;

    private static final Pattern QUESTION = Pattern.compile(
            "(?i)^\\W*+(?:do|does|did|is|are|was|were|have|has|had|can|could|should|would|will)(?:n['’]t)? (?!not\\b)"
                    + "|(?<![-\\w])(?:why|what|how|who)\\b|(?:^|, )(?:which|when|where)\\b|\\p{L}[?？]\\s*+$|[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]{7}");
    private static final Pattern EXACT = Pattern.compile("[\"“„]|\\w\\*(?:\\s|$)");
    private static final Pattern CODE_OR_ERROR = Pattern.compile(
            "\\p{Ll}\\p{Lu}|\\w_\\w|\\w[./]\\w{2}|[:=(){}<>|$#\\[\\]]|\\d{3}|\\p{L}\\d|\\d\\p{L}|(?:^|\\s)--?\\w|\\b[A-Z]{5}"
                    + "|(?i:\\b(?:error|exception|fatal|panic|traceback|cannot|undefined|denied|refused|not found|no such|failed to|unable to)\\b)");
    private static final Pattern WHY = Pattern.compile("(?i)\\b(?:why|reason|cause[ds]?|what made)\\b");
    private static final Pattern COMMAND =
            Pattern.compile("(?i)\\b(?:commands?|run|ran|invoked?|one-liner|how did you)\\b");
    private static final Pattern LATEST = Pattern.compile(
            "(?i)\\b(?:final(?:ly)?|end(?:ed)? up|in the end|eventually|settled?|still|now|current(?:ly)?|latest|any ?more|keep|kept)\\b");

    public static QueryIntent of(String query) {
        String text = Text.truncate(query, MAX_CHARS);
        boolean isQuestion = QUESTION.matcher(text).find();
        return new QueryIntent(
                EXACT.matcher(text).find()
                        || (!isQuestion && CODE_OR_ERROR.matcher(text).find()),
                isQuestion,
                WHY.matcher(text).find(),
                COMMAND.matcher(text).find(),
                LATEST.matcher(text).find());
    }
}
