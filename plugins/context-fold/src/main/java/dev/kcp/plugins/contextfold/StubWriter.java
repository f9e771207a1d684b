package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.text.Ansi;
import dev.kcp.api.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes the stubs of one fold. A stub says how the call ended, quotes the lines that tell most, and outlines the rest. The
 * call itself stays in the context, so no stub repeats it.
 */
final class StubWriter {
    private static final List<String> PROSE = List.of(".md", ".mdx", ".markdown");
    private static final double OUTLINE_SHARE = 0.2;
    private static final int MIN_OUTLINE = 80;
    private static final int MAX_OUTLINE = 6_000;

    private final Set<String> shown;

    /** Takes the names that the context keeps. Each stub adds its own, so that none is given twice. */
    StubWriter(Set<String> shown) {
        this.shown = shown;
    }

    String write(Fold.Result result, Verdict verdict) {
        ToolCall.Kind kind = result.call().kind();
        if (kind == ToolCall.Kind.EDIT && !result.failed()) {
            return "Done.";
        }
        boolean isRead = kind == ToolCall.Kind.READ && !result.failed();
        List<String> text =
                (isRead ? result.text() : Ansi.strip(result.text())).lines().toList();
        List<Line> lines =
                text.stream().map(isRead ? Line::ofRead : Line::ofOutput).toList();
        var rows = new ArrayList<String>();
        rows.add((isRead ? extent(lines) : ending(result, text)) + since(verdict, isRead));
        if (!isRead) {
            rows.addAll(quotes(result, text, verdict));
        }
        rows.forEach(row -> Names.addAll(row, shown));
        if (verdict != Verdict.SUPERSEDED) {
            int chars = Math.clamp((long) (result.text().length() * OUTLINE_SHARE), MIN_OUTLINE, MAX_OUTLINE);
            rows.addAll(new Outline(lines, genreOf(result.call(), isRead), shown).write(chars));
        }
        return String.join("\n", rows);
    }

    private static Outline.Genre genreOf(ToolCall call, boolean isRead) {
        if (call.kind() == ToolCall.Kind.FETCH || PROSE.stream().anyMatch(call.subject()::endsWith)) {
            return Outline.Genre.PROSE;
        }
        return isRead ? Outline.Genre.CODE : Outline.Genre.OUTPUT;
    }

    private static String extent(List<Line> lines) {
        List<Line> numbered = lines.stream().filter(line -> line.number() > 0).toList();
        return numbered.isEmpty()
                ? Text.count(lines.size(), "line")
                : "Lines " + numbered.getFirst().number() + "-"
                        + numbered.getLast().number();
    }

    /** A command that a pipe follows may have failed unnoticed, so no stub says that one succeeded. */
    private static String ending(Fold.Result result, List<String> text) {
        String size = Text.count(text.size(), "line");
        if (!result.failed()) {
            return size;
        }
        return result.text().startsWith(Quotes.EXIT_CODE)
                ? "Failed (" + Text.oneLine(text.getFirst(), 20).toLowerCase(Locale.ROOT) + "), " + size
                : "Failed, " + size;
    }

    private static String since(Verdict verdict, boolean isRead) {
        return switch (verdict) {
            case SUPERSEDED -> isRead ? "; read again or rewritten later." : "; run again later.";
            case OUTDATED -> "; edited since.";
            case KEEP, FOLD -> ".";
        };
    }

    private static List<String> quotes(Fold.Result result, List<String> text, Verdict verdict) {
        boolean isCommand = result.call().kind() == ToolCall.Kind.SHELL;
        Quotes quotes = Quotes.of(text, result.failed());
        List<String> error = result.failed() || isCommand ? quotes.error() : List.of();
        return verdict == Verdict.SUPERSEDED
                ? error.stream().limit(1).toList()
                : Stream.concat(error.stream(), quotes.ends(!error.isEmpty(), isCommand).stream())
                        .toList();
    }
}
