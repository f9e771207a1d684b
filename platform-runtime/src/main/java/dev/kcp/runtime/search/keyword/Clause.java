package dev.kcp.runtime.search.keyword;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.analysis.StopWords;
import dev.kcp.runtime.search.analysis.Word;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One thing that a query asks for.
 *
 * @param typed as the user wrote it
 * @param words at least one
 */
record Clause(Kind kind, String typed, List<Word> words) {
    private static final int MAX_CLAUSES = 64;
    private static final int MAX_CHARS = 10_000;
    private static final Pattern PIECE = Pattern.compile("[\"“„]([^\"“”]*+)[\"“”]?|([^\\s\\p{Z}\"“”„]++)");

    /** Only at the end: the index has the words of {@code don't-care} as they stand. */
    private static final Pattern CONTRACTION =
            Pattern.compile("(?i)(?<=\\p{L})(?:['’](?:s|d|m|ll|re|ve)|n['’]t)(?=[\\p{P}\\p{Punct}]*+$)");

    enum Kind {
        WORD,
        /** Words joined by signs, as in a path or {@code snake_case}. */
        COMPOUND,
        /** A run of a script without spaces. */
        UNSPACED,
        /** In double quotes. */
        PHRASE,
        /** Ending in a star. */
        PREFIX
    }

    /** Any text is a query. Stop words are left out if that is allowed, unless there is nothing else. */
    static List<Clause> parse(String query, boolean dropStopWords) {
        var analyzer = new Analyzer();
        var clauses = new LinkedHashMap<List<Object>, Clause>();
        PIECE.matcher(Text.truncate(query, MAX_CHARS))
                .results()
                .flatMap(piece -> piece.group(1) != null
                        ? phrase(piece.group(1), analyzer).stream()
                        : unquoted(piece.group(), analyzer, dropStopWords).stream())
                .forEach(clause -> clauses.putIfAbsent(List.of(clause.kind(), clause.terms()), clause));
        List<Clause> significant = clauses.values().stream()
                .filter(clause -> !dropStopWords || clause.kind() != Kind.WORD || !StopWords.isGrammar(clause.folded()))
                .toList();
        return significant.isEmpty() && dropStopWords
                ? parse(query, false)
                : significant.stream().limit(MAX_CLAUSES).toList();
    }

    List<String> terms() {
        return words.stream().map(Word::term).toList();
    }

    String folded() {
        return words.stream().map(Word::folded).collect(joining(" "));
    }

    private static Optional<Clause> phrase(String text, Analyzer analyzer) {
        List<Word> words = withoutSigns(analyzer.words(text));
        return words.isEmpty() ? Optional.empty() : Optional.of(new Clause(Kind.PHRASE, text, words));
    }

    private static List<Clause> unquoted(String text, Analyzer analyzer, boolean dropStopWords) {
        List<Word> words = withoutSigns(
                analyzer.words(dropStopWords ? CONTRACTION.matcher(text).replaceAll("") : text));
        // No word goes on after the signs of C# or C++.
        boolean open = text.endsWith("*")
                && !words.isEmpty()
                && !words.getLast().folded().matches(".*[#+]");
        var clauses = new ArrayList<Clause>();
        for (int start = 0, end; start < words.size(); start = end) {
            Word.Kind made = words.get(start).kind();
            end = start + 1;
            while (end < words.size() && words.get(end).kind() == made && made != Word.Kind.OPERATOR) {
                end++;
            }
            Kind kind = made == Word.Kind.UNSPACED
                    ? Kind.UNSPACED
                    : made == Word.Kind.PLAIN && open && end == words.size()
                            ? Kind.PREFIX
                            : end - start > 1 ? Kind.COMPOUND : Kind.WORD;
            List<Word> run = words.subList(start, end);
            clauses.add(new Clause(
                    kind,
                    kind == Kind.COMPOUND && run.size() == words.size()
                            ? text
                            : run.stream().map(Word::folded).collect(joining(kind == Kind.UNSPACED ? "" : " ")),
                    run));
        }
        return clauses;
    }

    /** Signs count only where they stand alone. */
    private static List<Word> withoutSigns(List<Word> words) {
        List<Word> others =
                words.stream().filter(word -> word.kind() != Word.Kind.OPERATOR).toList();
        return others.isEmpty() ? words : others;
    }
}
