package dev.kcp.plugins.transcriptindex.exchange;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ConversationChunkerTest {
    private static final String SENTENCE = "The tax is rounded once, e.g. on the sum of all lines of the invoice. ";

    @Test
    void messagesCommandsAndOtherWorkStandApart() {
        String text = "> Fix it.\n\n$ make test\n\n! 1 failed\n\n@ Edit Tax.java\n\n* Fixed.\n  \n  All pass.\n";

        assertThat(described(text, Map.of()))
                .containsExactly(
                        "PROMPT Fix it.",
                        "COMMAND $ make test",
                        "OUTPUT ! 1 failed\n\n@ Edit Tax.java",
                        "ANSWER Fixed.\n  \n  All pass.");
        assertThat(described(text, Map.of("rewound", "0 4")))
                .map(line -> line.split(" ", -1)[0])
                .containsExactly("REWOUND", "COMMAND", "OUTPUT", "REWOUND");
    }

    @Test
    void aLongAnswerIsDividedBetweenSentencesAndNeverAfterALeadIn() {
        String answer =
                SENTENCE.repeat(9) + "\n  ## Cause\n  There are two:\n  - " + SENTENCE.repeat(7) + "\n  - It is late.";

        assertThat(described("* " + answer, Map.of()))
                .hasSizeGreaterThan(3)
                .allSatisfy(passage -> assertThat(passage).hasSizeLessThan(420).matches("(?s).*(invoice|late)\\."))
                .anySatisfy(passage -> assertThat(passage).startsWith("ANSWER ## Cause"));
    }

    @Test
    void noTextOfAnyShapeIsLostOrGivenTwice() {
        var random = new Random(1);
        List<String> pieces = List.of(
                "\n\n> ",
                "\n\n* ",
                "\n\n$ ",
                "\n\n= ",
                "\n  ",
                "word ",
                "End. ",
                ":",
                "**",
                "```",
                "## ",
                "😀".repeat(400),
                "x".repeat(3_000));
        for (int round = 0; round < 300; round++) {
            String text = "> "
                    + random.ints(40, 0, pieces.size()).mapToObj(pieces::get).collect(joining()) + "end\n";
            var rest = new StringBuilder();
            int end = 0;
            for (IndexStore.Passage passage : new ConversationChunker().divide(part(text, Map.of()))) {
                assertThat(passage.start()).isBetween(end, passage.end());
                assertThat(Character.isLowSurrogate(text.charAt(passage.start())))
                        .isFalse();
                rest.append(text, end, passage.start());
                end = passage.end();
            }
            assertThat(rest + text.substring(end)).matches("[\\s>*]*");
        }
    }

    private static List<String> described(String text, Map<String, String> fields) {
        return new ConversationChunker()
                .divide(part(text, fields)).stream()
                        .map(passage -> passage.role() + " "
                                + text.substring(passage.start(), passage.end()).strip())
                        .toList();
    }

    private static Document part(String text, Map<String, String> fields) {
        return new Document("s:1", "sessions", "", text, Instant.EPOCH, "/shop", fields, "s", Set.of());
    }
}
