package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Takes the sentences that say something out of a prompt or an answer in Markdown. The word lists are English. */
final class Sentences {
    /** Of a longer line, the rest is not read. */
    private static final int MAX_LINE_CHARS = 2_000;

    private static final Pattern FENCE = Pattern.compile("\\s*(?:```|~~~).*");
    private static final Pattern HEADING = Pattern.compile("#{1,6} .*|\\*\\*[^*.!?]+\\*\\*:?");
    private static final Pattern BULLET = Pattern.compile("^(?:[-*+•]|\\d{1,2}[.)]) (?:\\[[ xX]] )?");
    private static final Pattern MARKUP =
            Pattern.compile("(?<!\\S)#{1,6} |```|^> |\\*\\*|\\[([^]\\[]++)]\\([^)\\s]++\\)|[\\p{So}\\p{Cf}\\x{FE0F}]");
    private static final Pattern END = Pattern.compile(
            "(?<=[.!?])(?<!\\b(?:e\\.g|i\\.e|vs|etc|cf|\\d)\\.)\\s+|(?<=\\d\\.)(?<!: \\d\\.)\\s+(?=\\p{Lu})|(?<=[。！？])");
    private static final Pattern NOT_WORD = Pattern.compile("[^\\p{L}\\p{N}]+");

    private static final Pattern INTERJECTION = Pattern.compile(
            "(?i)^(?:(?:ok(?:ay)?|yes|yep|yeah|sure|done|all (?:done|set)|perfect|great|excellent|awesome|nice|cool|thanks|thank you|sorry|hi|hey|hello|hm+"
                    + "|(?:good|great|nice) (?:catch|call|point|question|idea)|you(?:'re| are) (?:\\w+ )?(?:right|welcome))(?:[,.!:]+| [—–-])\\s*)+");

    /** Courtesies, and sentences that only announce what follows. */
    private static final Pattern EMPTY_PHRASE = Pattern.compile(
            "(?i)^(?:here(?:'s| is| are)\\b|(?:now )?let me (?!know (?:wh|how))|(?:now I|I now) (?:have|see|understand)|I have (?:enough|everything)|you(?:'re| are| were) (?:\\w+ )?right|feel free|hope th|happy to|glad |I apologi"
                    + "|(?:is there )?anything else|no response requested)");

    /** A text of only these words agrees, thanks, or asks for routine work. */
    private static final Set<String> FILLER = Set.of("""
            a ahead all also and awesome both bye can change changes commit continue cool could create do done everything \
            excellent fine for go going good great hello hey hi it just keep let lets lgtm looks lot make me much nice no now ok okay on open \
            perfect please pls pr proceed push s ship so sounds sure thank thanks that the them then these this those thx to too \
            up us very we work works yeah yep yes you yup""".split(" ", -1));

    /**
     * A line of prose.
     *
     * @param isItem whether it is part of a list
     */
    record Line(String text, boolean isHeading, boolean isItem) {
        /** Its sentences, without pleasantries. */
        List<String> sentences() {
            return END.splitAsStream(text)
                    .map(sentence -> INTERJECTION.matcher(sentence.strip()).replaceFirst(""))
                    .filter(sentence -> substance(sentence) > 0
                            && !EMPTY_PHRASE.matcher(sentence).find())
                    .toList();
        }
    }

    private Sentences() {}

    /** Leaves out code, tables and rules. */
    static List<Line> lines(String markdown) {
        var lines = new ArrayList<Line>();
        boolean isCode = false;
        for (String whole : markdown.lines().toList()) {
            String line = Text.oneLine(whole, MAX_LINE_CHARS).replace('’', '\'');
            if (FENCE.matcher(line).matches()) {
                isCode = !isCode;
                endLeadIn(lines);
            } else if (line.startsWith("|")) {
                endLeadIn(lines);
            } else if (!isCode && line.codePoints().anyMatch(Character::isLetter)) {
                String unlisted = BULLET.matcher(line).replaceFirst("");
                lines.add(new Line(
                        MARKUP.matcher(unlisted).replaceAll("$1").strip(),
                        HEADING.matcher(line).matches(),
                        unlisted.length() < line.length()));
            }
        }
        return lines;
    }

    static List<String> of(String markdown) {
        return of(lines(markdown));
    }

    static List<String> of(List<Line> lines) {
        return lines.stream()
                .filter(line -> !line.isHeading())
                .flatMap(line -> line.sentences().stream())
                .toList();
    }

    /** As many whole sentences from the start as fit, or else the first one, cut after a word. */
    static String fit(List<String> sentences, int maxChars) {
        String fitting = "";
        String joined = "";
        for (String sentence : sentences) {
            joined += (joined.isEmpty() ? "" : ".!?:;,。！？".indexOf(joined.charAt(joined.length() - 1)) < 0 ? "; " : " ")
                    + sentence;
            if (joined.length() > maxChars) {
                return fitting.isEmpty() ? cut(joined, maxChars) : fitting;
            }
            fitting = sentence.endsWith(":") ? fitting : joined;
        }
        return joined.endsWith(":") && fitting.isEmpty() ? joined.substring(0, joined.length() - 1) : fitting;
    }

    /** What the last line leads to is left out, so its colon must not point to the line after that. */
    private static void endLeadIn(List<Line> lines) {
        if (!lines.isEmpty() && lines.getLast().text().endsWith(":")) {
            Line last = lines.removeLast();
            lines.add(new Line(last.text().replaceFirst(":$", "."), last.isHeading(), last.isItem()));
        }
    }

    private static String cut(String text, int maxChars) {
        int space = text.lastIndexOf(' ', maxChars - 1);
        return Text.abbreviate(text, space > maxChars / 2 ? space + 1 : maxChars);
    }

    /** How many letters and digits are in the words that are no filler. */
    static int substance(String text) {
        return NOT_WORD.splitAsStream(text.toLowerCase(Locale.ROOT))
                .filter(word -> !FILLER.contains(word))
                .mapToInt(String::length)
                .sum();
    }
}
