package dev.kcp.plugins.transcriptindex.exchange;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.kcp.api.search.Document;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Why an exchange changed a file, in the words of those who took part. {@code --json} prints it; text that is missing is empty.
 *
 * @param id opens the exchange at its last edit of the file
 * @param source the agent
 * @param time when the part with that edit began, which is at most an hour before it
 * @param lines those of the lines asked about that it wrote
 * @param rewound whether the user took its turn back, which may have left the code in place
 * @param earlier what the agent had said before a request that is too short to stand alone
 * @param task what a subagent was told
 * @param remark the last thing that the agent said before the edit
 * @param answer the passage nearest to the edit, of the answer that ended the turn
 */
record Rationale(
        String id,
        String sessionId,
        String source,
        Instant time,
        String gitBranch,
        String path,
        List<Integer> lines,
        boolean rewound,
        String earlier,
        String request,
        String task,
        String remark,
        String answer) {
    private static final int MAX_CHARS = 400;
    private static final int SHORT_REQUEST_CHARS = 60;
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}_]+");

    /** Takes the text that the reason should be about. */
    static Rationale of(Archive archive, StoredBlock edit, String path, List<Integer> lines, String subject) {
        Document part = edit.part();
        Exchange exchange = archive.exchange(edit);
        int at = exchange.indexOf(edit);
        Set<String> words = words(subject);
        String task = part.fields().containsKey(Document.AGENT_ID) ? prompt(archive, exchange) : "";
        Optional<Exchange> asked =
                part.fields().containsKey(Document.AGENT_ID) ? delegation(archive, part, task) : Optional.of(exchange);
        String request = asked.map(found -> prompt(archive, found)).orElse("");
        return new Rationale(
                edit.id(),
                part.fields().getOrDefault(Document.SESSION_ID, ""),
                part.fields().getOrDefault("source", ""),
                part.time(),
                part.fields().getOrDefault("branch", ""),
                path,
                lines,
                edit.rewound(),
                asked.filter(_ -> request.length() < SHORT_REQUEST_CHARS && !request.startsWith("/"))
                        .map(Exchange::before)
                        .filter(before -> before.type() == BlockType.ANSWER && (edit.rewound() || !before.rewound()))
                        .map(before -> nearest(archive.text(before), words))
                        .orElse(""),
                Text.oneLine(request, MAX_CHARS),
                Text.oneLine(task, MAX_CHARS),
                lastAnswer(exchange.steps().subList(0, at))
                        .map(said -> nearest(archive.text(said), words))
                        .orElse(""),
                conclusion(exchange.steps().subList(at, exchange.steps().size()))
                        .map(said -> nearest(archive.text(said), words))
                        .orElse(""));
    }

    /** The exchange of the main conversation in which a subagent was given its task. */
    private static Optional<Exchange> delegation(Archive archive, Document part, String task) {
        String start = Text.truncate(task, MAX_CHARS);
        return archive.steps(part.group().replaceFirst("/.*", "")).reversed().stream()
                .map(Step::block)
                .filter(block -> !start.isEmpty()
                        && block.type() == BlockType.CALL
                        && archive.text(block).contains(start))
                .findFirst()
                .map(archive::exchange);
    }

    private static String prompt(Archive archive, Exchange exchange) {
        return exchange.steps().stream()
                .map(Step::block)
                .takeWhile(block -> block.type() == BlockType.PROMPT)
                .map(archive::text)
                .collect(joining("\n"));
    }

    private static Optional<StoredBlock> lastAnswer(List<Step> steps) {
        return steps.reversed().stream()
                .map(Step::block)
                .filter(block -> block.type() == BlockType.ANSWER)
                .findFirst();
    }

    /** The first answer that ends a turn. One that a call follows is about that call, and a later one about some notice. */
    private static Optional<StoredBlock> conclusion(List<Step> steps) {
        return IntStream.range(0, steps.size())
                .filter(at -> steps.get(at).block().type() == BlockType.ANSWER
                        && (at + 1 == steps.size() || steps.get(at + 1).block().type() == BlockType.NOTE))
                .mapToObj(at -> steps.get(at).block())
                .findFirst();
    }

    /** A short text whole, or else the passage that shares most with the words; the first of equals. */
    private static String nearest(String text, Set<String> words) {
        return Text.oneLine(
                text.length() <= MAX_CHARS
                        ? text
                        : MessageSplitter.split(text, 0, text.length()).stream()
                                .map(span -> text.substring(span.start(), span.end()))
                                .max(Comparator.comparingInt(
                                        passage -> words(Text.truncate(passage, MAX_CHARS)).stream()
                                                .filter(words::contains)
                                                .mapToInt(String::length)
                                                .sum()))
                                .orElse(text),
                MAX_CHARS);
    }

    /** Short words are too common to tell passages apart. */
    private static Set<String> words(String text) {
        return BETWEEN_WORDS
                .splitAsStream(text.toLowerCase(Locale.ROOT))
                .filter(word -> word.length() > 4)
                .collect(toSet());
    }
}
