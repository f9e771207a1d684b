package dev.kcp.plugins.transcriptindex.exchange;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.search.Document;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.plugins.transcriptindex.recall.Formats;
import dev.kcp.plugins.transcriptindex.recall.SourceLabels;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out an exchange in a few thousand characters, around one of its lines. */
final class ExchangeFormatter {
    private static final int PROMPT_CHARS = 800;
    private static final int ANSWER_CHARS = 1_600;
    /** For the block at the line: one that was said, and one of a tool. */
    private static final int FOCUS_MESSAGE_CHARS = 3_000;

    private static final int FOCUS_TOOL_CHARS = 1_500;
    /** For the line itself, since a hit may have quoted any place in it. */
    private static final int FOCUS_LINE_CHARS = 8_000;

    /** For a folded step: one that was said, and a call. */
    private static final int REMARK_CHARS = 240;

    private static final int CALL_CHARS = 100;
    private static final int MAX_REMARKS = 4;
    private static final int MAX_CALLS = 6;
    private static final int MAX_PROMPTS = 3;

    private final Exchange exchange;
    private final StoredBlock focus;
    private final int focusLine;
    private final StringJoiner text = new StringJoiner("\n", "", "\n");

    private ExchangeFormatter(Exchange exchange, StoredBlock focus, int focusLine) {
        this.exchange = exchange;
        this.focus = focus;
        this.focusLine = focusLine;
    }

    /** Takes a block of the exchange, and a line of that block's part. */
    static String format(Exchange exchange, StoredBlock focus, int line, SourceLabels labels) {
        return new ExchangeFormatter(exchange, focus, line).format(labels);
    }

    private String format(SourceLabels labels) {
        Document start = exchange.first().part();
        text.add(Formats.columns(
                "Exchange " + exchange.first().id(),
                Times.minute(start.time()),
                labels.of(start.fields().getOrDefault("source", "")),
                Text.oneLine(start.project(), 120),
                Text.oneLine(start.fields().getOrDefault("branch", ""), 60)));
        List<Step> steps = exchange.steps();
        int lastAnswer = exchange.lastAnswer();
        boolean rewound = false;
        int next = 0;
        for (int at : chosen()) {
            leftOut(steps.subList(next, at));
            Step step = steps.get(at);
            if (step.block().rewound() && !rewound) {
                text.add("[kcp: rewound: the user took back what follows]");
            }
            rewound = step.block().rewound();
            add(step, at == lastAnswer);
            next = at + 1;
        }
        leftOut(steps.subList(next, steps.size()));
        String neighbours = Stream.concat(
                        Stream.ofNullable(exchange.before()).map(block -> "exchange before: " + block.id()),
                        Stream.ofNullable(exchange.after()).map(block -> "exchange after: " + block.id()))
                .collect(joining("; "));
        return text + (neighbours.isEmpty() ? "" : "\n[kcp: " + neighbours + "]\n");
    }

    /** The steps to show: the prompt, the line's own, the last answer, and the remarks and calls nearest to the line. */
    private SortedSet<Integer> chosen() {
        var chosen = new TreeSet<>(List.of(0, exchange.indexOf(focus), Math.max(0, exchange.lastAnswer())));
        chosen.addAll(nearest(block -> block.type() == BlockType.PROMPT, MAX_PROMPTS));
        chosen.addAll(
                nearest(block -> block.type() == BlockType.ANSWER || block.type() == BlockType.NOTE, MAX_REMARKS + 1));
        chosen.addAll(nearest(StoredBlock::isCall, MAX_CALLS));
        chosen.addAll(nearest(StoredBlock::isResult, MAX_CALLS));
        // A mark for a single step is as long as the step's own line.
        for (int at : List.copyOf(chosen)) {
            if (chosen.contains(at + 2) && exchange.steps().get(at + 1).block().isCall()) {
                chosen.add(at + 1);
            }
        }
        return chosen;
    }

    private List<Integer> nearest(Predicate<StoredBlock> wanted, int limit) {
        int centre = exchange.indexOf(focus);
        return IntStream.range(0, exchange.steps().size())
                .filter(at -> wanted.test(exchange.steps().get(at).block()))
                .boxed()
                .sorted(Comparator.comparingInt(at -> Math.abs(at - centre)))
                .limit(limit)
                .toList();
    }

    private void add(Step step, boolean isLastAnswer) {
        StoredBlock block = step.block();
        StoredBlock result = step.result();
        boolean isFocus = step.has(focus);
        if (isFocus && result != null) {
            boolean inResult = result.id().equals(focus.id());
            stretch(block, inResult ? REMARK_CHARS : FOCUS_TOOL_CHARS);
            stretch(result, inResult ? FOCUS_TOOL_CHARS : REMARK_CHARS);
        } else if (isFocus) {
            stretch(block, block.isCall() || block.isResult() ? FOCUS_TOOL_CHARS : FOCUS_MESSAGE_CHARS);
        } else if (block.type() == BlockType.PROMPT || isLastAnswer) {
            stretch(block, isLastAnswer ? ANSWER_CHARS : PROMPT_CHARS);
        } else {
            fold(step);
        }
    }

    /** A step on one line, with the id that opens it if that would show more. */
    private void fold(Step step) {
        StoredBlock block = step.block();
        String line = Text.oneLine(
                block.type() == BlockType.CALL
                        ? block.text()
                                .lines()
                                .findFirst()
                                .orElse("")
                                .replace(
                                        " " + block.part().project() + "/",
                                        block.part().project().isEmpty() ? " /" : " ")
                        : block.text(),
                block.type() == BlockType.ANSWER ? REMARK_CHARS : CALL_CHARS);
        StoredBlock result = step.result();
        StoredBlock more =
                result != null && result.stored().length() > block.stored().length() ? result : block;
        text.add(label(block.type())
                + line
                + (block.isCall() || block.isResult() || line.endsWith("…")
                        ? "  [" + (step.failed() ? "failed: " : "") + more.id() + "]"
                        : ""));
    }

    /** As many whole lines of a block as fit: those around the line that was asked for, or else the first. */
    private void stretch(StoredBlock block, int chars) {
        List<String> lines = List.of(block.text().split("\n", -1));
        int centre =
                block.id().equals(focus.id()) ? Math.clamp((long) focusLine - block.line(), 0, lines.size() - 1) : 0;
        int from = centre;
        int to = centre + 1;
        int room = chars - lines.get(centre).length();
        // A hit names the line at which its passage begins, so what follows gets twice the room.
        for (int above = 0, below = 0; ; ) {
            boolean canRise = from > 0 && cost(lines.get(from - 1)) <= room;
            boolean canFall = to < lines.size() && cost(lines.get(to)) <= room;
            if (canRise && (!canFall || 2 * (above + cost(lines.get(from - 1))) <= below)) {
                above += cost(lines.get(--from));
                room -= cost(lines.get(from));
            } else if (canFall) {
                below += cost(lines.get(to));
                room -= cost(lines.get(to++));
            } else {
                break;
            }
        }
        // The start of a long paragraph says more than the heading above it.
        int lineChars = block.id().equals(focus.id()) ? FOCUS_LINE_CHARS : chars;
        int cutLine =
                lines.get(centre).length() > lineChars ? centre : to < lines.size() && room > chars / 3 ? to++ : -1;
        String indent = block.isResult() ? label(block.type()) : block.isCall() ? "    " : "  ";
        if (from > 0) {
            text.add((block.isResult() ? "" : label(block.type()))
                    + mark(Text.count(from, "line"), range(block, 0, from)));
        }
        for (int at = from; at < to; at++) {
            String line =
                    at == cutLine ? Text.abbreviate(lines.get(at), at == centre ? lineChars : room) : lines.get(at);
            text.add(((at == 0 ? label(block.type()) : indent) + line).stripTrailing());
        }
        int shown = cutLine == centre ? centre : cutLine >= 0 ? to - 1 : to;
        if (shown < lines.size()) {
            text.add(mark(
                    cutLine >= 0 ? "the rest" : Text.count(lines.size() - (long) shown, "line"),
                    range(block, shown, lines.size())));
        }
    }

    private void leftOut(List<Step> steps) {
        if (steps.isEmpty()) {
            return;
        }
        StoredBlock first = steps.getFirst().block();
        StoredBlock last =
                requireNonNullElse(steps.getLast().result(), steps.getLast().block());
        String where = first.part().id() + " --lines " + first.line() + "-";
        text.add(mark(
                Text.count(steps.size(), "step"),
                first.part().id().equals(last.part().id())
                        ? where + last.lastLine()
                        : where + " and on, to " + last.part().id() + " --lines 1-" + last.lastLine()));
    }

    private static int cost(String line) {
        return line.length() + " | \n".length();
    }

    private static String range(StoredBlock block, int from, int to) {
        return block.part().id() + " --lines " + (block.line() + from) + "-" + (block.line() + to - 1);
    }

    private static String mark(String what, String where) {
        return "[kcp: " + what + " left out: kcp show " + where + "]";
    }

    private static String label(BlockType type) {
        return switch (type) {
            case PROMPT -> "\nUser: ";
            case ANSWER -> "\nAssistant: ";
            case NOTE -> "\nNote: ";
            case COMMAND -> "  $ ";
            case CALL -> "  ";
            case RESULT -> "  | ";
            case FAILURE -> "  ! ";
        };
    }
}
