package dev.kcp.plugins.outputfilter.read;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.policy.Level;
import dev.kcp.plugins.outputfilter.text.Gap;
import dev.kcp.plugins.outputfilter.text.LineWriter;
import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/** Cuts a long page to its beginning, its headings, and the sections that match the call's arguments. */
public final class Pages {
    private Pages() {}

    /** A fetch mostly returns a short answer. A very long one is the page itself. */
    public static Optional<String> cut(FilterInput input) {
        // Prose has no known noise, so a page is cut only at max. A page needs the size that this level has halved.
        int size = 2 * input.size();
        boolean applies = input.level() == Level.MAX
                && (input.kind() == ToolCall.Kind.FETCH || input.kind() == ToolCall.Kind.MCP);
        if (!applies || !input.isUntouched() || input.text().length() <= 4 * size || input.clientCuts()) {
            return Optional.empty();
        }
        Lines lines = Lines.of(input.text(), false);
        int[] heads = Outline.headings(lines);
        String question = input.output()
                .call()
                .text("prompt")
                .orElseGet(() -> input.output().call().input().values().toString());
        var shown = new BitSet();
        int room = 2 * size;
        room -= take(lines, lines.all(), room / 10, shown);
        room -= take(lines, IntStream.of(heads), room / 4, shown);
        for (Sections.Section section : Sections.matching(lines, heads, question)) {
            room -= section.chars() <= room
                    ? take(lines, IntStream.range(section.from(), section.to()), room, shown)
                    : 0;
        }
        take(lines, lines.all(), room, shown);
        var draft = new LineWriter(lines);
        lines.all().forEach(line -> {
            if (shown.get(line)) {
                draft.show(line);
            } else if (lines.isBlank(line)) {
                draft.drop(line);
            } else {
                draft.hide(line, "");
            }
        });
        return Optional.of(draft.finish()).filter(input::isWorthIt);
    }

    /** Returns how much room the lines took. */
    private static int take(Lines lines, IntStream wanted, int room, BitSet shown) {
        int used = 0;
        for (int line : wanted.filter(line -> !shown.get(line)).toArray()) {
            int cost = lines.text(line).length() + (line > 0 && !shown.get(line - 1) ? Gap.NOTE_CHARS : 1);
            if (used + cost > room) {
                break;
            }
            shown.set(line);
            used += cost;
        }
        return used;
    }
}
