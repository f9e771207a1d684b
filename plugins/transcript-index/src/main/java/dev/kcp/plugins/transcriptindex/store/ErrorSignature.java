package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.text.Text;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Tells whether two failures are the same. In doubt they differ: a wrong pointer costs more than none. */
public final class ErrorSignature {
    private static final Pattern ERROR_LINE = Pattern.compile(
            "(?i)error|exception|fatal|panic|fail|cannot|can't|couldn't|could not|unable to|not found|no such|denied|refused|undefined|invalid|not recognized|no module|\\bERR!|\\bE[A-Z]{4,}:");

    /** Lines that every failure of a tool has, whatever its cause. */
    private static final Pattern BOILERPLATE = Pattern.compile(
            "(?i)\\bwarn(?:ing)?\\b|^\\W*(?:at|raise|throw|File) |^\\[kcp|\\b\\d+ (?:failed|failing|errors?|problems?|passed)\\b|failures: \\d|build fail|compilation (?:error|fail)"
                    + "|exit(?:ed with)? (?:code|status)|\\*\\*\\* \\[|command failed|could not compile|aborting due|failed to execute goal|to see the full|for more information|re-run|log of this run"
                    + "|lifecycle|tests? (?:suites? )?failed|test failures|\\[help \\d|execution failed for task|npm (?:error|ERR!) (?:code|path|command|errno|workspace|location)");

    /** The client's own refusals are no errors of the command. */
    private static final Pattern NOT_RUN = Pattern.compile(
            "(?i)tool_use_error|user doesn't want|requested permissions|requires approval|permission to use|interrupted by user|timed out after|hook error");

    private static final Pattern VOLATILE_TEXT = Pattern.compile(
            "(?<![\\w.])/(?:[\\w.@+-]++/)++|(?<=[\\w)]):\\[?\\d++(?:[:,]\\d++)?|\\(\\d++,\\d++\\)|\\bline \\d++|\\b0x\\p{XDigit}++|\\b\\d[\\d.]*+ ?m?s\\b|\\d{4}-\\d\\d-\\d\\d[T ]?[\\d:.]*+Z?|\\d\\d:\\d\\d:[\\d.]++");

    /** Lines that say which task, package or test failed, but not why. They are no signature by themselves. */
    private static final Pattern VAGUE = Pattern.compile(
            "(?i)\\W*(?:\\[[^]]*] *)?(?:\\S+ )?(?:(?:error|the|task|job|step|script|target|process|recipe|check|hook|has|failed)\\b\\W*)++|\\W*(?:FAIL(?:ED)?|PASS|RUN|ok)\\W+\\S+(?: [(\\[].*)?");

    /** What a linter or a test says of a place in a file, which may have no word for an error in it. */
    private static final Pattern DIAGNOSTIC =
            Pattern.compile("\\s*+[\\w./-]+\\.\\w++:\\d++(?::\\d++)?: (?!warning|note).++");

    private static final int MAX_LINES = 3;
    private static final int MIN_WORDS = 4;
    private static final int MAX_LINE_LENGTH = 400;
    private static final int MAX_CHARS = 30_000;

    private ErrorSignature() {}

    /** A hash of the first lines that say what went wrong, without what differs from run to run. Empty if none does. */
    public static OptionalLong of(String output) {
        String text = StoredText.clean(Text.truncate(output, MAX_CHARS));
        if (NOT_RUN.matcher(Text.truncate(text, MAX_LINE_LENGTH)).find()) {
            return OptionalLong.empty();
        }
        List<String> lines = firstLines(
                text,
                line -> ERROR_LINE.matcher(line).find()
                        && !BOILERPLATE.matcher(line).find());
        if (lines.stream().allMatch(VAGUE.asMatchPredicate())) {
            lines = firstLines(text, DIAGNOSTIC.asMatchPredicate());
        }
        return lines.isEmpty() ? OptionalLong.empty() : OptionalLong.of(StoredText.hash(String.join("\n", lines)));
    }

    private static List<String> firstLines(String text, Predicate<String> wanted) {
        return text.lines()
                .filter(line -> line.length() <= MAX_LINE_LENGTH && wanted.test(line))
                .map(line -> Text.oneLine(VOLATILE_TEXT.matcher(line).replaceAll(""), MAX_LINE_LENGTH))
                .filter(line -> line.split("[^\\p{L}\\p{N}]+", -1).length >= MIN_WORDS)
                .distinct()
                .limit(MAX_LINES)
                .toList();
    }
}
