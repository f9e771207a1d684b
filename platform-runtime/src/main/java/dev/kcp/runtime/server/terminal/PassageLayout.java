package dev.kcp.runtime.server.terminal;

import dev.kcp.api.text.Text;
import dev.kcp.api.tool.View;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.analysis.StopWords;
import dev.kcp.runtime.search.analysis.Word;
import dev.kcp.runtime.server.terminal.Terminal.Style;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lays out what a search found: a heading for each passage, and below it the text with the matching words marked. */
final class PassageLayout {
    private static final String INDENT = "  ";
    private static final int MAX_HEADING_CHARS = 400;

    /** With less room than this, a title gets a line of its own. */
    private static final int MIN_TITLE_WIDTH = 24;

    private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}";
    private static final Pattern WORD =
            Pattern.compile("[" + UNSPACED + "]|[\\p{L}\\p{M}\\p{N}_&&[^" + UNSPACED + "]]++");
    private static final Pattern PART_OF_A_NAME = Pattern.compile("\\p{Lu}?\\p{Ll}++|\\p{Lu}+(?!\\p{Ll})|\\p{N}++");

    private final Terminal terminal;
    private final List<View.Passage> passages;
    private final Analyzer analyzer = new Analyzer();
    private final Set<String> terms;

    PassageLayout(Terminal terminal, View.Passages found) {
        this.terminal = terminal;
        passages = found.passages();
        List<Word> words = analyzer.words(found.words());
        List<Word> telling = words.stream()
                .filter(word -> !StopWords.isGrammar(word.folded()))
                .toList();
        terms = (telling.isEmpty() ? words : telling).stream().map(Word::term).collect(Collectors.toSet());
    }

    String render() {
        return passages.stream().map(this::render).collect(Collectors.joining("\n\n"));
    }

    private String render(View.Passage passage) {
        var lines = new StringJoiner("\n").add(heading(passage));
        ControlFilter.clean(passage.text())
                .replace("\t", "    ")
                .lines()
                .filter(line -> !line.isBlank())
                .flatMap(line -> Lines.fold(line, terminal.columns() - INDENT.length()).stream())
                .forEach(line -> lines.add(INDENT + marked(line)));
        return lines.toString();
    }

    private String heading(View.Passage passage) {
        var heading = new StringBuilder(terminal.paint(Style.NAME, oneLine(passage.id())));
        int room = terminal.columns() - Lines.width(oneLine(passage.id()));
        for (String detail : passage.details()) {
            String shown =
                    Lines.abbreviateStart(terminal.withTilde(oneLine(detail)), terminal.columns() - INDENT.length());
            if (!shown.isEmpty()) {
                if (INDENT.length() + Lines.width(shown) > room) {
                    heading.append('\n');
                    room = terminal.columns();
                }
                heading.append(INDENT).append(terminal.paint(Style.FAINT, shown));
                room -= INDENT.length() + Lines.width(shown);
            }
        }
        String title = oneLine(passage.title());
        if (!title.isEmpty()) {
            if (room - INDENT.length() < Math.min(MIN_TITLE_WIDTH, Lines.width(title))) {
                heading.append('\n');
                room = terminal.columns();
            }
            heading.append(INDENT)
                    .append(terminal.paint(Style.HEADING, Lines.abbreviate(title, room - INDENT.length())));
        }
        return heading.toString();
    }

    private static String oneLine(String text) {
        return Text.oneLine(ControlFilter.clean(text), MAX_HEADING_CHARS);
    }

    private String marked(String line) {
        return WORD.matcher(line).replaceAll(word -> Matcher.quoteReplacement(markedWord(word.group())));
    }

    /** A whole word, or else the parts of a name such as {@code sampleRate}. */
    private String markedWord(String word) {
        return matches(word)
                ? terminal.paint(Style.MATCH, word)
                : PART_OF_A_NAME
                        .matcher(word)
                        .replaceAll(part ->
                                matches(part.group()) ? terminal.paint(Style.MATCH, part.group()) : part.group());
    }

    private boolean matches(String word) {
        return analyzer.words(word).stream().anyMatch(found -> terms.contains(found.term()));
    }
}
