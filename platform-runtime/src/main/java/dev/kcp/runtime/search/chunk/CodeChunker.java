package dev.kcp.runtime.search.chunk;

import dev.kcp.api.search.IndexStore.Passage;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Divides source code before its functions and types, each with the comments above it. It goes by how lines begin, not by a grammar. */
final class CodeChunker {
    /** A function or a fence up to this size stays whole. */
    private static final int WHOLE_CHARS = 6_000;
    /** Shorter declarations share a passage with the next. */
    private static final int MIN_CHARS = 120;

    private static final int MAX_LINE_LENGTH = 300;
    private static final String MODIFIERS =
            "(?:(?:export|default|pub(?:\\([a-z]+\\))?|public|private|protected|internal|static|final|abstract|sealed|open|override|async|unsafe|suspend|inline|data|local|declare) )*+";
    private static final Pattern TYPE = Pattern.compile(
            MODIFIERS
                    + "(?:class|interface|struct|enum|record|trait|impl|object|module|mod|namespace|protocol|extension|type|defmodule)[ <]\\w.*");
    private static final Pattern FUNCTION = Pattern.compile(
            MODIFIERS
                    + "(?:(?:defp?|function\\*?|func|fn|fun|sub|proc) [\\w(<$].*|(?:const|let|var) [\\w$]+ ?(?::[^=]*+)?= ?(?:async )?(?:function\\b.*|.*=> ?[{(]?))");
    /** As in C and Java: types and a name, then brackets. */
    private static final Pattern SIGNATURE = Pattern.compile(
            "(?!(?:if|else|for|foreach|while|switch|catch|try|do|return|new|throw|await|with|using|synchronized|match|case|assert)\\b)"
                    + "(?:[\\w$:<>,?*&~@\\[\\] ]++\\([^;]*\\{|[\\w$:<>,?*&@\\[\\]]++ [\\w$:<>,?*&@\\[\\] ]++\\([^;=]*)");

    private CodeChunker() {}

    static List<Passage> of(String text) {
        var passages = new ArrayList<Passage>();
        int start = 0;
        int heading = -1;
        int comments = -1;
        // Of the function that is being read. What is declared deeper belongs to it.
        int functionIndent = Integer.MAX_VALUE;
        for (int at = 0; at < text.length(); ) {
            Line line = Line.at(text, at);
            at = line.next();
            if (isPreamble(line.content())) {
                comments = comments < 0 ? line.start() : comments;
                continue;
            }
            if (line.indent() <= functionIndent && line.content().length() <= MAX_LINE_LENGTH && startsWithWord(line)) {
                boolean type = TYPE.matcher(line.content()).matches();
                boolean function = !type
                        && (FUNCTION.matcher(line.content()).matches()
                                || SIGNATURE.matcher(line.content()).matches());
                functionIndent = function ? line.indent() : Integer.MAX_VALUE;
                int begin = comments < 0 ? line.start() : comments;
                if ((type || function) && begin - start >= MIN_CHARS) {
                    passages.addAll(whole(text, start, begin, heading));
                    start = begin;
                    heading = line.start();
                } else if ((type || function) && heading < 0) {
                    heading = line.start();
                }
            }
            comments = -1;
        }
        passages.addAll(whole(text, start, text.length(), heading));
        return passages;
    }

    /** A stretch of code as one passage, unless it is too long. */
    static List<Passage> whole(String text, int start, int end, int heading) {
        return end - start <= WHOLE_CHARS
                ? List.of(new Passage(start, end, heading, true))
                : TextChunker.of(text, start, end, heading, true);
    }

    private static boolean startsWithWord(Line line) {
        return !line.content().isEmpty()
                && Character.isJavaIdentifierStart(line.content().charAt(0));
    }

    /** A comment, or an annotation. */
    private static boolean isPreamble(String content) {
        return !content.isEmpty() && ("/*#@[".indexOf(content.charAt(0)) >= 0 || content.startsWith("--"));
    }
}
