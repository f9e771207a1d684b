package dev.kcp.plugins.obsidianexport;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes forgotten text out of the body of a note. The text is looked for as it was before it was escaped, and across
 * lines. The words and links that kcp lays a note out with stay, since they are read back.
 */
final class BodyScrubber {
    /** The lines that kcp lays a note out with. The first group of each pattern is the stored text in that line. */
    private static final List<Pattern> LAYOUTS = Stream.of(
                    "## (?:Sources|User|Assistant|Notes|Sessions|Promoted Content)()",
                    "(?:- |See )\\[\\[.*]]()",
                    "- With tool calls and subagents: `kcp session \\S+`()",
                    "- Project: \\[\\[.*?]] ?(.*)",
                    "Source: [^,]++, [\\d-]++, (.*?)(?:, )?`kcp show \\S++ --lines [\\d-]++`",
                    "Origin: \\d[\\dT:.-]++Z(?:, session `[^`]++`)?(?:, in )?(.*)",
                    "(?:#{3,4} |Query: |- Changed: )(.*)")
            .map(Pattern::compile)
            .toList();

    private static final Pattern FENCE = Pattern.compile("`{3,}+\\w*+");

    private record Line(String before, String text, String after) {
        static Line of(String line, boolean isCode) {
            if (FENCE.matcher(line).matches()) {
                return new Line(line, "", "");
            }
            for (Pattern layout : isCode ? List.<Pattern>of() : LAYOUTS) {
                Matcher found = layout.matcher(line);
                if (found.matches()) {
                    return new Line(
                            line.substring(0, found.start(1)),
                            Markdown.unescape(found.group(1)),
                            line.substring(found.end(1)));
                }
            }
            return new Line("", isCode ? line : Markdown.unescape(line), "");
        }
    }

    private BodyScrubber() {}

    /** Scrubs a body with {@code withoutForgotten}, which must keep the number of lines. */
    static List<String> scrub(List<String> body, UnaryOperator<String> withoutForgotten) {
        BitSet code = Markdown.fenced(body);
        List<Line> lines = IntStream.range(0, body.size())
                .mapToObj(at -> Line.of(body.get(at), code.get(at)))
                .toList();
        String[] scrubbed = withoutForgotten
                .apply(lines.stream().map(Line::text).collect(joining("\n")))
                .split("\n", -1);
        var result = new ArrayList<String>();
        for (int at = 0; at < lines.size(); at++) {
            Line line = lines.get(at);
            result.add(
                    scrubbed[at].equals(line.text())
                            ? body.get(at)
                            : line.before()
                                    + (code.get(at) ? scrubbed[at] : Markdown.escape(scrubbed[at]))
                                    + line.after());
        }
        return result;
    }
}
