package dev.kcp.plugins.outputfilter.read;

import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The lines by which one finds one's way in a text: its headings, or its definitions. */
final class Outline {
    private static final Pattern PROSE = Pattern.compile(".*\\.(?:md|mdx|markdown|txt|rst|adoc)");
    private static final Pattern HEADING = Pattern.compile("#{1,6} \\S|={1,6} \\S");

    private static final Pattern DEFINITION = Pattern.compile("""
            (?:(?:export|default|public|private|protected|internal|static|final|abstract|sealed|async|pub(?:\\(\\w+\\))?|override|open|data|case|suspend|unsafe|declare)\\ )*+
              (?:def|defp|defmodule|class|interface|enum|record|struct|trait|impl|module|mod|namespace|object|type|fn|func|fun|function\\*?|sub|message|service)[\\ <]
            | (?:public|private|protected|internal|static)\\ [^=;]*\\(
            | (?!(?:if|for|while|switch|catch|else|return|do|try|with|new|throw|await)\\b)[\\w:<>\\[\\],*&\\ ]++\\([^;"'=]*\\)[^;=()]*\\{$
            | (?:export\\ )?(?:const|let)\\ \\w++[^=]*+=\\ (?:async\\ )?(?:function\\b|\\(.*\\).*=>)
            | (?:describe|it|test)\\(["'`]
            | (?i:create\\ (?:or\\ replace\\ )?(?:table|view|function|index))\\b
            | <(?:head|body|script|style|main|nav|section|form|template|h[1-3])\\b
            | \\{%-?\\ (?:block|macro)\\b
            """, Pattern.COMMENTS);

    /** At the left margin: a constant, a section or key of a config file, or a selector. */
    private static final Pattern TOP_LEVEL = Pattern.compile(
            "(?:export )?(?:const |var |val )?[A-Za-z_][\\w.-]*+ ?[=:]|\\[+[\\w.\"-]++]+$|[^\\s/*}].*\\{$");

    private static final int MAX_HEAD_LENGTH = 200;

    private Outline() {}

    static int[] of(String path, Lines lines) {
        return PROSE.matcher(FileKind.nameOf(path)).matches()
                ? headings(lines)
                : lines.all().filter(line -> defines(lines.text(line))).toArray();
    }

    /** Those in fenced code are comments. */
    static int[] headings(Lines lines) {
        IntStream.Builder found = IntStream.builder();
        boolean fenced = false;
        for (int line = 0; line < lines.size(); line++) {
            fenced ^= lines.text(line).startsWith("```");
            if (!fenced && HEADING.matcher(lines.text(line)).lookingAt()) {
                found.add(line);
            }
        }
        return found.build().toArray();
    }

    private static boolean defines(String line) {
        return line.length() < MAX_HEAD_LENGTH
                && (DEFINITION.matcher(line.strip()).lookingAt()
                        || TOP_LEVEL.matcher(line).lookingAt());
    }
}
