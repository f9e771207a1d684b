package dev.kcp.manifests;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Splits a shell line into pipelines of word lists, in one pass. It knows quotes, substitutions, redirects, comments
 * and here-documents, expands nothing, and accepts any text.
 */
final class ShellLexer {
    /** One command of a pipeline, as written. {@code redirected} says that its standard output goes to a file. */
    record Words(List<String> words, boolean redirected) {}

    private record HereDocument(String delimiter, boolean stripsTabs, boolean expands) {}

    private static final String ENDS_A_WORD = " \t\r\n;&|()<>";
    private static final Set<String> VISIBLE_FILES = Set.of("/dev/stdout", "/dev/stderr");

    private final String line;
    private final List<List<Words>> pipelines = new ArrayList<>();
    private final List<Words> pipeline = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final List<HereDocument> hereDocuments = new ArrayList<>();
    private final List<String> substitutions = new ArrayList<>();
    private final List<String> inputs = new ArrayList<>();
    private final List<String> expandedLines = new ArrayList<>();
    private boolean redirected;
    private int at;

    private ShellLexer(String line) {
        this.line = line;
    }

    static ShellLexer read(String line) {
        var lexer = new ShellLexer(line);
        while (lexer.at < line.length()) {
            lexer.step();
        }
        lexer.endPipeline();
        return lexer;
    }

    List<List<Words>> pipelines() {
        return pipelines;
    }

    /** The files after {@code <}. */
    List<String> inputs() {
        return inputs;
    }

    /** The text inside each outermost substitution, those of here-documents too. */
    List<String> substitutions() {
        var documents = new ShellLexer(String.join("\n", expandedLines));
        while (documents.at < documents.line.length()) {
            documents.piece(new StringBuilder());
        }
        return Stream.concat(substitutions.stream(), documents.substitutions.stream())
                .toList();
    }

    private void step() {
        char c = line.charAt(at);
        if (c == ' ' || c == '\t' || c == '\r') {
            at++;
        } else if (c == '#') {
            at = endOfLine();
        } else if (take("\n")) {
            if (!words.isEmpty()) {
                endPipeline();
            }
            skipHereDocuments();
        } else if (line.startsWith("<(", at) || line.startsWith(">(", at)) {
            at++;
            substitutions.add(nested('(', ')'));
        } else if (c == '<' || c == '>' || line.startsWith("&>", at)) {
            redirect("");
        } else if (take("&&") || take("||") || take(";") || take("&") || take("(")) {
            endPipeline();
        } else if (take("|&") || take("|") || take(")")) {
            endCommand();
        } else if (!take("\\\n") && !take("\\\r\n")) {
            wordOrDescriptor();
        }
    }

    private void wordOrDescriptor() {
        String word = word();
        boolean descriptor = word.length() == 1 && Character.isDigit(word.charAt(0));
        if (descriptor && (line.startsWith(">", at) || line.startsWith("<", at))) {
            redirect(word);
        } else {
            words.add(word);
        }
    }

    private void redirect(String descriptor) {
        if (take("<<<") || take(">&") || take("<&")) {
            operand();
        } else if (take("<<")) {
            boolean stripsTabs = take("-");
            int start = at;
            String delimiter = operand();
            hereDocuments.add(new HereDocument(
                    delimiter, stripsTabs, line.substring(start, at).strip().equals(delimiter)));
        } else if (take("&>>") || take("&>") || take(">>") || take(">|") || take(">")) {
            boolean standardOutput = descriptor.isEmpty() || descriptor.equals("1");
            boolean hidden = !VISIBLE_FILES.contains(operand());
            redirected = redirected || (standardOutput && hidden);
        } else {
            at++;
            inputs.add(operand());
        }
    }

    private String operand() {
        while (line.startsWith(" ", at) || line.startsWith("\t", at)) {
            at++;
        }
        return word();
    }

    private String word() {
        var word = new StringBuilder();
        while (at < line.length() && ENDS_A_WORD.indexOf(line.charAt(at)) < 0) {
            if (take("'")) {
                int end = indexOrEnd('\'');
                word.append(line, at, end);
                at = Math.min(end + 1, line.length());
            } else if (take("\"")) {
                while (at < line.length() && !take("\"")) {
                    piece(word);
                }
            } else {
                piece(word);
            }
        }
        return word.toString();
    }

    /** Takes one character, one escape, or one whole substitution, which stays as it was written. */
    private void piece(StringBuilder word) {
        int start = at;
        if (take("\\\n")) {
            return;
        }
        if (line.startsWith("$(", at) || line.startsWith("${", at)) {
            char open = line.charAt(++at);
            // What stands in braces is no command, but may hold one.
            substitutions.add(open == '(' ? nested('(', ')') : ": " + nested('{', '}'));
        } else if (take("`")) {
            int end = indexOrEnd('`');
            substitutions.add(line.substring(at, end));
            at = Math.min(end + 1, line.length());
        } else {
            if (line.charAt(at) == '\\' && at + 1 < line.length()) {
                start = ++at;
            }
            at++;
        }
        word.append(line, start, at);
    }

    /** Takes what is between an opening bracket and its partner. A here-document inside, as in a commit message, may hold anything. */
    private String nested(char open, char close) {
        int start = at + 1;
        int depth = 0;
        do {
            if (take("<<<")) {
                continue;
            }
            if (take("<<")) {
                noteNestedHereDocument();
                continue;
            }
            char c = line.charAt(at++);
            if (c == open) {
                depth++;
            } else if (c == close) {
                depth--;
            } else if (c == '\\') {
                at++;
            } else if (c == '\'' || c == '"') {
                at = indexOrEnd(c) + 1;
            } else if (c == '\n') {
                skipHereDocuments();
            }
        } while (depth > 0 && at < line.length());
        at = Math.min(at, line.length());
        return line.substring(start, depth == 0 ? at - 1 : at);
    }

    private void noteNestedHereDocument() {
        boolean stripsTabs = take("-");
        take(" ");
        int start = at;
        while (at < line.length() && ENDS_A_WORD.indexOf(line.charAt(at)) < 0) {
            at++;
        }
        String delimiter = line.substring(start, at).replaceAll("['\"\\\\]", "");
        // A number after << is a shift in arithmetic.
        if (!delimiter.isEmpty() && !Character.isDigit(delimiter.charAt(0))) {
            hereDocuments.add(new HereDocument(delimiter, stripsTabs, false));
        }
    }

    private void skipHereDocuments() {
        for (HereDocument document : hereDocuments) {
            boolean ended = false;
            while (!ended && at < line.length()) {
                int end = endOfLine();
                String text = line.substring(at, end);
                ended = (document.stripsTabs() ? text.strip() : text.stripTrailing()).equals(document.delimiter());
                if (document.expands()) {
                    expandedLines.add(text);
                }
                at = Math.min(end + 1, line.length());
            }
        }
        hereDocuments.clear();
    }

    private void endCommand() {
        if (!words.isEmpty()) {
            pipeline.add(new Words(List.copyOf(words), redirected));
        }
        words.clear();
        redirected = false;
    }

    private void endPipeline() {
        endCommand();
        if (!pipeline.isEmpty()) {
            pipelines.add(List.copyOf(pipeline));
        }
        pipeline.clear();
    }

    private int endOfLine() {
        return indexOrEnd('\n');
    }

    private int indexOrEnd(char c) {
        int index = line.indexOf(c, at);
        return index < 0 ? line.length() : index;
    }

    private boolean take(String text) {
        boolean found = line.startsWith(text, at);
        if (found) {
            at += text.length();
        }
        return found;
    }
}
