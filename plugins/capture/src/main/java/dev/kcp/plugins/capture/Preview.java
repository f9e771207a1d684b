package dev.kcp.plugins.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.text.Text;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is shown in place of a capture. */
record Preview(PluginContext context) {
    /** With the note under it, a preview stays below 1,000 tokens. */
    private static final int MAX_TOKENS = 700;

    private static final int MAX_CHARS = 3_000;

    /** Passes a command's output through the output filter, and keeps the head and tail if it is still large. */
    String ofOutput(Session session, String command, CommandResult result, boolean isStored) {
        if (!isStored) {
            return ofUnstored(
                    result.output().length() <= ChunkReader.MAX_REPLY_CHARS
                            ? result.output()
                            : context.preview(session, command, result.output(), result.exitCode()),
                    "");
        }
        String filtered = context.preview(session, command, result.output(), result.exitCode());
        int threshold = context.config().get(CapturePlugin.PREVIEW_THRESHOLD);
        // The lines that the filter chose, and those of a failure, are worth more room.
        return result.exitCode() != 0 || filtered.length() < result.output().length() / 2
                ? headAndTail(
                        filtered,
                        Math.max(threshold, MAX_CHARS),
                        context.config().get(CapturePlugin.HEAD_RATIO))
                : ofText(filtered);
    }

    /** A text that was not stored cannot be read later, so it gets a whole page. Of a longer one, the lines with a word of the query are shown. */
    String ofUnstored(String text, String query) {
        List<String> words = Stream.of(query.toLowerCase(Locale.ROOT).split("[\\s\"]+", -1))
                .filter(word -> !word.isEmpty())
                .toList();
        String matching = text.length() <= ChunkReader.MAX_REPLY_CHARS || words.isEmpty()
                ? ""
                : text.lines()
                        .filter(line -> words.stream().anyMatch(line.toLowerCase(Locale.ROOT)::contains))
                        .collect(Collectors.joining("\n"));
        return headAndTail(
                matching.isEmpty() ? text : "[kcp: only the lines with a word of the query]\n" + matching,
                Math.max(ChunkReader.MAX_REPLY_CHARS, context.config().get(CapturePlugin.PREVIEW_THRESHOLD)),
                context.config().get(CapturePlugin.HEAD_RATIO));
    }

    /** Returns all of a small text, and the head and tail of a large one. */
    String ofText(String text) {
        int threshold = context.config().get(CapturePlugin.PREVIEW_THRESHOLD);
        if (text.length() <= threshold && text.getBytes(UTF_8).length <= threshold) {
            return text;
        }
        double ratio = context.config().get(CapturePlugin.HEAD_RATIO);
        int chars = Math.min(MAX_CHARS, threshold);
        String shown = headAndTail(text, chars, ratio);
        for (long tokens = context.tokens(shown); tokens > MAX_TOKENS; tokens = context.tokens(shown)) {
            chars = (int) (0.95 * chars * MAX_TOKENS / tokens);
            shown = headAndTail(text, chars, ratio);
        }
        return shown;
    }

    /** Keeps at most {@code chars} characters from the start and the end, in whole lines unless those are long. */
    static String headAndTail(String text, int chars, double headRatio) {
        if (text.length() <= chars) {
            return text;
        }
        String head = Text.truncate(text, (int) (chars * headRatio));
        int from = text.length() - (chars - (int) (chars * headRatio));
        String tail =
                text.substring(from < text.length() && Character.isLowSurrogate(text.charAt(from)) ? from + 1 : from);
        head = head.lastIndexOf('\n') > head.length() / 2
                ? head.substring(0, head.lastIndexOf('\n') + 1)
                : TokenBoundary.dropLastToken(head);
        int firstEnd = tail.indexOf('\n');
        tail = firstEnd >= 0 && firstEnd < tail.length() / 2
                ? tail.substring(firstEnd + 1)
                : TokenBoundary.dropFirstToken(tail);
        long lines = text.substring(head.length(), text.length() - tail.length())
                .lines()
                .count();
        return head + (head.isEmpty() || head.endsWith("\n") ? "" : "\n") + "[… "
                + (lines > 1
                        ? Text.count(lines, "line")
                        : Text.count((long) text.length() - head.length() - tail.length(), "character"))
                + " not shown …]\n" + tail;
    }
}
