package dev.kcp.runtime.search.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Turns short texts into words: queries, and the passages of their hits. For one thread at a time. */
public final class Analyzer {
    private final WordNormalizer normalizer = new WordNormalizer();
    private final Map<String, Word> known = new HashMap<>();

    public List<Word> words(String text) {
        var words = new ArrayList<Word>();
        split(text, words::add);
        return words;
    }

    /** The terms of a text's words, and of the parts of its identifiers. */
    public Set<String> terms(String text) {
        return words(text).stream()
                .flatMap(Word::withParts)
                .map(Word::term)
                .collect(Collectors.toCollection(HashSet::new));
    }

    public void split(String text, Consumer<Word> sink) {
        split(text, _ -> true, sink);
    }

    /** Gives only the words that, as they are written, pass a test. */
    public void split(String text, Predicate<String> wanted, Consumer<Word> sink) {
        WordSplitter.split(text, (kind, chars, start, end) -> {
            var written = new String(chars, start, end - start);
            if (wanted.test(written)) {
                sink.accept(known.computeIfAbsent(written, _ -> normalizer.word(kind, written)));
            }
        });
    }
}
