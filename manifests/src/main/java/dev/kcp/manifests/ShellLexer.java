package dev.kcp.manifests;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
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
    private static final Pattern DESCRIPTOR = Pattern.compile("\\d{1,9}");
    private static final Pattern CASE = Pattern.compile("case\\s{1,20}+\\S{1,200}+\\s{1,20}+in\\s");
    private static final Pattern IN_BACKTICKS = Pattern.compile("\\\\([\\\\`$])");
    private static final Set<String> VISIBLE_FILES = Set.of("/dev/stdout", "/dev/stderr");

    private final String line;
    private final List<List<Words>> pipelines = new ArrayList<>();
    private final List<Words> pipeline = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final List<HereDocument> hereDocuments = new ArrayList<>();
    private final List<String> substitutions = new ArrayList<>();
    private final List<String> inputs = new ArrayList<>();
    private final List<String> outputs = new ArrayList<>();
    private final List<String> expandedLines = new ArrayList<>();
    private boolean redirected;
    private int at;
    private int arithmeticEnd;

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

    /** The files after {@code >} and its like. */
    List<String> outputs() {
        return outputs;
    }

    /** The text inside each outermost substitution, those of here-documents too. */
    List<String> substitutions() {
        var documents = new ShellLexer(String.join("\n", expandedLines));
        while (documents.at < documents.line.length()) {
            documents.piece(new StringBuilder(), true);
        }
        return Stream.concat(substitutions.stream(), documents.substitutions.stream())
                .toList();
    }

    private void step() {
        char c = line.charAt(at);
        noteArithmetic(at);
        if (c == ' ' || c == '\t' || c == '\r') {
            at++;
        } else if (c == '#') {
            at = endOfLine();
        } else if (take("\n")) {
            if (!words.isEmpty()) {
                endPipeline();
            }
            skipHereDocuments();
        } else if (take("<(") || take(">(")) {
            substitutions.add(nested('('));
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
        int start = at;
        String word = word();
        boolean descriptor = DESCRIPTOR.matcher(line).region(start, at).matches();
        if (descriptor && (line.startsWith(">", at) || line.startsWith("<", at))) {
            redirect(word);
        } else {
            words.add(word);
        }
    }

    private void redirect(String descriptor) {
        if (take("<<<") || take("<&") || (at < arithmeticEnd && take("<<"))) {
            operand();
        } else if (take(">&")) {
            String target = operand();
            if (!target.matches("\\d*-?")) {
                outputs.add(target);
            }
        } else if (take("<>")) {
            inputs.add(operand());
            outputs.add(inputs.getLast());
        } else if (take("<<")) {
            boolean stripsTabs = take("-");
            int start = at;
            String delimiter = operand();
            hereDocuments.add(new HereDocument(
                    delimiter, stripsTabs, line.substring(start, at).strip().equals(delimiter)));
        } else if (take("&>>") || take("&>") || take(">>") || take(">|") || take(">")) {
            boolean standardOutput = descriptor.isEmpty() || descriptor.equals("1");
            outputs.add(operand());
            boolean hidden = !VISIBLE_FILES.contains(outputs.getLast());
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
            } else if (take("$'")) {
                word.append(Escapes.resolve(upToUnescaped('\'')));
            } else if (take("\"") || take("$\"")) {
                while (at < line.length() && !take("\"")) {
                    piece(word, true);
                }
            } else {
                piece(word, false);
            }
        }
        return word.toString();
    }

    /** Takes one character, one escape, or one whole substitution, which stays as it was written. */
    private void piece(StringBuilder word, boolean quoted) {
        int start = at;
        if (take("\\\n")) {
            return;
        }
        if (take("$(")) {
            String inner = nested('(');
            substitutions.add(inner.startsWith("(") ? "(" + inner + ")" : inner);
        } else if (take("${")) {
            // What stands in braces is no command, but may hold one.
            substitutions.add(": " + nested('{'));
        } else if (take("`")) {
            substitutions.add(IN_BACKTICKS.matcher(upToUnescaped('`')).replaceAll("$1"));
        } else {
            if (line.charAt(at) == '\\'
                    && at + 1 < line.length()
                    && (!quoted || "$`\"\\".indexOf(line.charAt(at + 1)) >= 0)) {
                start = ++at;
            }
            at++;
        }
        word.append(line, start, at);
    }

    /**
     * Takes what is between an opening bracket, which is taken, and its partner. A here-document inside, as in a commit
     * message, may hold anything.
     */
    private String nested(char bracket) {
        int start = at;
        var open = new StringBuilder().append(bracket);
        noteArithmetic(at - 1);
        while (!open.isEmpty() && at < line.length()) {
            char inside = open.charAt(open.length() - 1);
            if (take(inside == '(' ? ")" : inside == '{' ? "}" : inside == '"' ? "\"" : "esac")) {
                open.setLength(open.length() - 1);
            } else if (take("$(") || take("${") || take("\"")) {
                noteArithmetic(at - 1);
                open.append(line.charAt(at - 1));
            } else if (take("`")) {
                upToUnescaped('`');
            } else if (inside != '"' && take("$'")) {
                upToUnescaped('\'');
            } else if (inside != '"' && take("'")) {
                at = indexOrEnd('\'') + 1;
            } else if (inside == '"' || inside == '{' || !nestedSyntax(open)) {
                at += line.charAt(at) == '\\' ? 2 : 1;
            }
        }
        at = Math.min(at, line.length());
        return line.substring(start, open.isEmpty() ? at - 1 : at);
    }

    /** Takes what has a meaning only among commands, if that comes next. In a {@code case}, a bracket may stand alone. */
    private boolean nestedSyntax(StringBuilder open) {
        boolean beginsAWord = ENDS_A_WORD.indexOf(line.charAt(at - 1)) >= 0;
        int start = at;
        if (take("(")) {
            noteArithmetic(start);
            open.append('(');
        } else if (take("\n")) {
            skipHereDocuments();
        } else if (at >= arithmeticEnd && !take("<<<") && take("<<")) {
            noteNestedHereDocument();
        } else if (at == start && beginsAWord && at >= arithmeticEnd && take("#")) {
            at = endOfLine();
        } else if (at == start
                && beginsAWord
                && line.startsWith("case", at)
                && CASE.matcher(line).region(at, line.length()).lookingAt()) {
            at += "case".length();
            open.append('c');
        }
        return at > start;
    }

    /** Between double brackets, {@code <<} is a shift, and no here-document. */
    private void noteArithmetic(int bracket) {
        if (bracket >= arithmeticEnd && line.startsWith("((", bracket)) {
            int end = line.indexOf("))", bracket);
            arithmeticEnd = end < 0 ? line.length() : end;
        }
    }

    /** Takes the text up to that character, and the character. */
    private String upToUnescaped(char end) {
        int start = at;
        while (at < line.length() && line.charAt(at) != end) {
            at += line.charAt(at) == '\\' ? 2 : 1;
        }
        String text = line.substring(start, Math.min(at, line.length()));
        at = Math.min(at + 1, line.length());
        return text;
    }

    private void noteNestedHereDocument() {
        boolean stripsTabs = take("-");
        take(" ");
        int start = at;
        while (at < line.length() && ENDS_A_WORD.indexOf(line.charAt(at)) < 0) {
            at++;
        }
        String delimiter = line.substring(start, at).replaceAll("['\"\\\\]", "");
        if (!delimiter.isEmpty()) {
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
