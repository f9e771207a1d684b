package dev.kcp.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up Markdown whose words are as unevenly common as those of real text. */
final class Prose {
    private static final int WORDS = 50_000;

    private final Random random;
    private final List<String> vocabulary;

    Prose(long seed) {
        random = new Random(seed);
        var letters = new Random(1);
        vocabulary = IntStream.range(0, WORDS)
                .mapToObj(rank -> letters.ints(2 + ((int) Math.log1p(rank)) * 2 / 3, 'a', 'z' + 1)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
                .toList();
    }

    String words(int count) {
        return random.doubles(count)
                .mapToObj(place -> vocabulary.get((int) Math.pow(WORDS, place) - 1))
                .collect(Collectors.joining(" "));
    }

    List<String> sections(int chars) {
        var sections = new ArrayList<String>();
        for (int size = 0; size < chars; size += sections.getLast().length()) {
            sections.add(Stream.generate(() -> words(13) + ".\n")
                    .limit(12)
                    .collect(Collectors.joining("", "## " + words(3) + "\n\n", "\n")));
        }
        return sections;
    }
}
