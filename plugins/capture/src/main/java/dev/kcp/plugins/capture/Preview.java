package dev.kcp.plugins.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is shown in place of a capture. */
record Preview(PluginContext context) {
    /** With the note under it, a preview stays below 1,000 tokens. */
    private static final int TOKENS = 700;

    private static final int CHARS = 3_000;

    /** What the output filter keeps of a command's output, and the ends of that if it is still large. */
    String ofOutput(Session session, String command, Run run, boolean isStored) {
        if (!isStored) {
            return ofUnstored(
                    run.output().length() <= ChunkReader.PAGE
                            ? run.output()
                            : context.preview(session, command, run.output(), run.exitCode()),
                    "");
        }
        String filtered = context.preview(session, command, run.output(), run.exitCode());
        int threshold = context.config().get(CapturePlugin.THRESHOLD);
        // The lines that the filter chose, and those of a failure, are worth more room.
        return run.exitCode() != 0 || filtered.length() < run.output().length() / 2
                ? ends(filtered, Math.max(threshold, CHARS), context.config().get(CapturePlugin.HEAD_RATIO))
                : ofText(filtered);
    }

    /** A text that was not stored cannot be read later, so it gets a whole page. Of a longer one, the lines with a word of the query are shown. */
    String ofUnstored(String text, String query) {
        List<String> words = Stream.of(query.toLowerCase(Locale.ROOT).split("[\\s\"]+", -1))
                .filter(word -> !word.isEmpty())
                .toList();
        String matching = text.length() <= ChunkReader.PAGE || words.isEmpty()
                ? ""
                : text.lines()
                        .filter(line -> words.stream().anyMatch(line.toLowerCase(Locale.ROOT)::contains))
                        .collect(Collectors.joining("\n"));
        return ends(
                matching.isEmpty() ? text : "[kcp: only the lines with a word of the query]\n" + matching,
                Math.max(ChunkReader.PAGE, context.config().get(CapturePlugin.THRESHOLD)),
                context.config().get(CapturePlugin.HEAD_RATIO));
    }

    /** All of a small text, and the ends of a large one. */
    String ofText(String text) {
        int threshold = context.config().get(CapturePlugin.THRESHOLD);
        if (text.length() <= threshold && text.getBytes(UTF_8).length <= threshold) {
            return text;
        }
        double ratio = context.config().get(CapturePlugin.HEAD_RATIO);
        int chars = Math.min(CHARS, threshold);
        String shown = ends(text, chars, ratio);
        for (long tokens = context.tokens(shown); tokens > TOKENS; tokens = context.tokens(shown)) {
            chars = (int) (0.95 * chars * TOKENS / tokens);
            shown = ends(text, chars, ratio);
        }
        return shown;
    }

    /** At most so many characters from the start and the end, in whole lines unless those are long. */
    static String ends(String text, int chars, double headRatio) {
        if (text.length() <= chars) {
            return text;
        }
        String head = Words.first(text, (int) (chars * headRatio));
        int from = text.length() - (chars - (int) (chars * headRatio));
        String tail =
                text.substring(from < text.length() && Character.isLowSurrogate(text.charAt(from)) ? from + 1 : from);
        head = head.lastIndexOf('\n') > head.length() / 2
                ? head.substring(0, head.lastIndexOf('\n') + 1)
                : Words.withoutLastPart(head);
        int firstEnd = tail.indexOf('\n');
        tail = firstEnd >= 0 && firstEnd < tail.length() / 2
                ? tail.substring(firstEnd + 1)
                : Words.withoutFirstPart(tail);
        long lines = text.substring(head.length(), text.length() - tail.length())
                .lines()
                .count();
        return head + (head.isEmpty() || head.endsWith("\n") ? "" : "\n") + "[… "
                + (lines > 1
                        ? Words.count(lines, "line")
                        : Words.count((long) text.length() - head.length() - tail.length(), "character"))
                + " not shown …]\n" + tail;
    }
}
