package dev.kcp.plugins.obsidianexport;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts stored text into a note so that it stays text: it makes no link, tag, embed, HTML, comment or query. */
final class Markdown {
    private static final Pattern FENCE = Pattern.compile("( *+)(`{3,}+|~{3,}+) *+([^`]*+)");
    private static final Pattern HEADING = Pattern.compile("#{1,6} +");

    /**
     * Matches inline code, which is kept, or a character that Obsidian would act on. Code that starts with {@code =} is
     * not kept, since the Dataview plugin runs it.
     */
    private static final Pattern CODE_OR_ACTIVE =
            Pattern.compile("`(?! *+\\$?=)[^`|]++`(?!`)|[\\\\`\\[<#$]|%(?=%)|(?<=%)%|~(?=~~)");

    private static final Pattern ESCAPE_OR_CODE = Pattern.compile("\\\\([\\\\`\\[<#$%~])|`[^`|]++`");

    /** The languages that a block of code may name. Obsidian's plugins run blocks of some other languages. */
    private static final Set<String> LANGUAGES = Set.of("""
            bash sh shell zsh console diff c cpp csharp go java kotlin scala swift rust python py ruby php js javascript jsx ts \
            typescript tsx sql html css xml json yaml toml ini dockerfile makefile markdown""".split(" ", -1));

    private Markdown() {}

    /** Escapes text, and puts it on one line. */
    static String inline(String text) {
        return escape(oneLine(text));
    }

    /** Formats a path, an id or a command as inline code. */
    static String code(String text) {
        String line = oneLine(text);
        return line.isEmpty() ? "" : escape("`" + line + "`");
    }

    /**
     * Escapes Markdown, and keeps its lists, emphasis and code. Its headings become lower than the note's own, and a
     * block of code that is left open is closed.
     */
    static List<String> prose(String text) {
        var lines = new ArrayList<String>();
        for (Iterator<String> rest = printable(text).lines().iterator(); rest.hasNext(); ) {
            String line = rest.next();
            Matcher fence = FENCE.matcher(line);
            Matcher heading = HEADING.matcher(line);
            if (fence.matches()) {
                lines.addAll(block(
                        untilClosed(rest, fence.group(2), fence.group(1)),
                        fence.group(3).strip()));
            } else {
                lines.add(heading.lookingAt() ? "#### " + escape(line.substring(heading.end())) : escape(line));
            }
        }
        return lines;
    }

    /** Puts text into a block of code, line for line. */
    static List<String> verbatim(String text) {
        return block(printable(text).lines().toList(), "");
    }

    static String oneLine(String text) {
        return printable(text).replaceAll("\\s+", " ").strip();
    }

    private static List<String> untilClosed(Iterator<String> rest, String fence, String indent) {
        var code = new ArrayList<String>();
        while (rest.hasNext()) {
            String line = rest.next();
            if (line.strip().startsWith(fence)
                    && line.strip().chars().distinct().count() == 1) {
                break;
            }
            code.add(line.startsWith(indent) ? line.substring(indent.length()) : line);
        }
        return code;
    }

    private static List<String> block(List<String> code, String language) {
        long longest = code.stream()
                .mapToLong(line ->
                        line.stripLeading().chars().takeWhile(c -> c == '`').count())
                .max()
                .orElse(0);
        String fence = "`".repeat((int) Math.max(3, longest + 1));
        var lines = new ArrayList<>(List.of(fence + (LANGUAGES.contains(language) ? language : "")));
        lines.addAll(code);
        lines.add(fence);
        return lines;
    }

    /** Undoes {@link #escape}. */
    static String unescape(String line) {
        return line.indexOf('\\') < 0
                ? line
                : ESCAPE_OR_CODE.matcher(line).replaceAll(found -> found.group(1) == null ? "$0" : "$1");
    }

    /** Undoes {@link #code}. */
    static String stripBackticks(String code) {
        return unescape(code.strip()).replaceAll("^`|`$", "");
    }

    /** The indexes of the lines in the blocks of code that this class writes, with their fences. */
    static BitSet fenced(List<String> lines) {
        var code = new BitSet();
        String fence = "";
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at);
            boolean opens = fence.isEmpty() && line.startsWith("```");
            code.set(at, opens || !fence.isEmpty());
            if (opens) {
                fence = line.replaceFirst("[^`].*", "");
            } else if (line.strip().equals(fence)) {
                fence = "";
            }
        }
        return code;
    }

    static String escape(String line) {
        return CODE_OR_ACTIVE.matcher(line).replaceAll(found -> found.group().length() > 1 ? "$0" : "\\\\$0");
    }

    private static String printable(String text) {
        return text.replace("\r\n", "\n").replaceAll("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}&&[^\n\t]]", " ");
    }
}
