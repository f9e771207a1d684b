package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.text.Text;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How a session ended, in sentences of its own.
 *
 * @param request the last prompt that asked for something
 * @param isAnswered whether an answer ended the work on it
 * @param isFinal whether the last answer came after all work, and not in the middle of it
 * @param outcome how the last answer begins, without the sentences of {@code open}
 * @param open the question or the next steps that it ended on
 * @param todos the unfinished items of the todo list
 * @param failing the last build or test command, if it failed
 */
record SessionEnding(
        List<String> request,
        boolean isAnswered,
        boolean isFinal,
        List<String> outcome,
        List<String> open,
        List<String> todos,
        List<String> failing) {
    /** How many of an answer's last lines may hold its closing question. */
    private static final int CLOSING_LINES = 2;

    /** A shorter question, such as "Which do you prefer?", needs the sentence before it. */
    private static final int MIN_QUESTION_CHARS = 40;

    /** An answered prompt with less {@link Sentences#substance}, such as "do 2", means nothing by itself. */
    private static final int MIN_REQUEST_CHARS = 6;

    private static final Pattern SLASH_COMMAND = Pattern.compile("/[\\w:-]+(?:\\s|$)");
    private static final Pattern NEXT_STEPS = Pattern.compile(
            "(?i)(?:\\w+ )?(?:next steps?|next|remaining(?: \\w+)?|still (?:open|to do)|to ?dos?|open (?:questions?|items?|issues?)|follow-ups?|recommendations?|what's left)(?: \\(.*\\))?:?");
    private static final Pattern OPEN = Pattern.compile(
            "(?i)[?？]$|^(?:next|remaining|then|(?:now |please )?(?:re-?)?(?:try|run|start|check|confirm))\\b|\\b(?:say the word|let me know|tell me|if you(?:'d)? (?:want|like)|want me to"
                    + "|(?:not|n't) (?:yet|(?:been )?(?:pushed|committed|merged|tested|run))|un(?:pushed|committed|tested)|ready to|still (?:needs?|fails?|failing|open|missing|to)"
                    + "|remains? (?:to|open)|next steps?|before merg\\w+|(?:you'll|you will|you) need to|waiting (?:for|on)|blocked (?:on|by))\\b");
    private static final Pattern CHECK = Pattern.compile(
            "(?:^|&& |; )(?:\\w+=\\S* )*(?!git |gh |ls |cat |grep |rg |find |cd |rm |mkdir |echo |which )(?:[\\w./-]+ ){0,3}(?:[\\w./]*/)?(?:py)?(?:test|build|lint|check|compile|verify|vet|make|tsc|jest|vitest|mvn|gradlew?)(?:[ :]|$)");
    private static final Pattern NEVER_RAN =
            Pattern.compile("(?i)user doesn't want|rejected|interrupted|permission (?:to|for)|tool_use_error");

    /** Takes a session's last blocks. */
    static SessionEnding of(List<String> blocks) {
        List<List<String>> latestFirst = exchanges(blocks).reversed().stream()
                .dropWhile(exchange ->
                        request(exchange).isEmpty() && lastAnswer(exchange).isEmpty())
                .toList();
        List<String> last = latestFirst.isEmpty() ? List.of() : latestFirst.getFirst();
        boolean isFinal = last.isEmpty() || BlockType.of(last.getLast()) == BlockType.ANSWER;
        boolean isAnswered = isFinal || request(last).isEmpty();
        List<Sentences.Line> answer = lastAnswer(last);
        List<String> open = isFinal ? open(answer) : List.of();
        return new SessionEnding(
                latestFirst.stream()
                        .map(SessionEnding::request)
                        .filter(asked -> !asked.isEmpty())
                        .findFirst()
                        .filter(asked ->
                                !isAnswered || Sentences.substance(String.join(" ", asked)) >= MIN_REQUEST_CHARS)
                        .orElse(List.of()),
                isAnswered,
                isFinal,
                Sentences.of(answer).stream()
                        .filter(sentence -> !open.contains(sentence))
                        .toList(),
                open,
                TodoList.unfinished(blocks),
                failing(blocks).stream().toList());
    }

    /** Empty if it holds only pleasantries. An earlier answer of the exchange is no substitute, since work came after it. */
    private static List<Sentences.Line> lastAnswer(List<String> exchange) {
        return exchange.reversed().stream()
                .filter(block -> BlockType.of(block) == BlockType.ANSWER)
                .findFirst()
                .map(block -> Sentences.lines(BlockType.textOf(block)))
                .filter(lines -> !Sentences.of(lines).isEmpty())
                .orElse(List.of());
    }

    /** Each prompt with the blocks that follow it, without notices. */
    private static List<List<String>> exchanges(List<String> blocks) {
        var exchanges = new ArrayList<List<String>>();
        for (String block : blocks) {
            BlockType type = BlockType.of(block);
            if (type != BlockType.NOTE) {
                if (type == BlockType.PROMPT || exchanges.isEmpty()) {
                    exchanges.add(new ArrayList<>());
                }
                exchanges.getLast().add(block);
            }
        }
        return exchanges;
    }

    /** Empty for thanks, routine, a bare command, and one that the client has answered itself. */
    private static List<String> request(List<String> exchange) {
        String text = BlockType.textOf(exchange.getFirst());
        boolean isCommand = SLASH_COMMAND.matcher(text).lookingAt() && (exchange.size() == 1 || !text.contains(" "));
        return BlockType.of(exchange.getFirst()) != BlockType.PROMPT || isCommand || text.startsWith("[kcp: as in ")
                ? List.of()
                : Sentences.of(text);
    }

    /** What the closing lines ask or leave to do, or else the last section that is headed as next steps. */
    private static List<String> open(List<Sentences.Line> answer) {
        List<String> closing = answer.subList(Math.max(0, answer.size() - CLOSING_LINES), answer.size()).stream()
                .filter(line ->
                        !line.isHeading() && (!line.isItem() || line.text().endsWith("?")))
                .flatMap(line -> line.sentences().stream())
                .toList();
        var open = new ArrayList<String>();
        for (int at = 0; at < closing.size(); at++) {
            String sentence = closing.get(at);
            if (OPEN.matcher(sentence).find()) {
                if (open.isEmpty()
                        && at > 0
                        && sentence.endsWith("?")
                        && closing.get(at - 1).endsWith(".")
                        && sentence.length() < MIN_QUESTION_CHARS
                        && closing.get(at - 1).length() < 3 * MIN_QUESTION_CHARS) {
                    open.add(closing.get(at - 1));
                }
                open.add(sentence);
            }
        }
        List<String> steps = nextSteps(answer);
        return open.isEmpty() || steps.containsAll(open) ? steps : open;
    }

    private static List<String> nextSteps(List<Sentences.Line> answer) {
        for (int at = answer.size() - 1; at >= 0; at--) {
            if (NEXT_STEPS.matcher(answer.get(at).text()).matches()) {
                return answer.stream()
                        .skip(at + 1L)
                        .takeWhile(line -> !line.isHeading())
                        .flatMap(line -> line.sentences().stream().limit(line.isItem() ? 1 : Long.MAX_VALUE))
                        .toList();
            }
        }
        return List.of();
    }

    /** A failure with a result after it may be that of another call, which ran at the same time. */
    private static Optional<String> failing(List<String> blocks) {
        for (int at = blocks.size() - 2; at >= 0; at--) {
            if (BlockType.of(blocks.get(at)) != BlockType.COMMAND) {
                continue;
            }
            String command = Text.oneLine(
                    BlockType.textOf(blocks.get(at)).lines().findFirst().orElse(""), 300);
            String result = blocks.get(at + 1);
            if (CHECK.matcher(command).find()) {
                boolean failed = BlockType.of(result) == BlockType.FAILURE
                        && !NEVER_RAN.matcher(Text.truncate(result, 200)).find()
                        && (at + 2 == blocks.size() || BlockType.of(blocks.get(at + 2)) != BlockType.RESULT);
                return failed ? Optional.of(command.replaceFirst("^cd \\S+ && ", "")) : Optional.empty();
            }
        }
        return Optional.empty();
    }
}
