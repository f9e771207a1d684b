package dev.kcp.plugins.transcriptindex.exchange;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import dev.kcp.plugins.transcriptindex.recall.Sessions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExchangeReaderTest {
    @AutoClose
    final History history = new History();

    private final SessionFile session = history.session("one");
    private Visibility visibility =
            history.kcp.visibility(new Caller(history.kcp.events().session(), Map.of()));

    @Test
    void aLineInALongResultComesWithThePromptAndTheAnswerFromOtherParts() throws Exception {
        session.prompt("Hello").answer("Hi").prompt("Why is it slow?");
        for (int run = 0; run < 40; run++) {
            session.answer("Trying " + run).bash("profile " + run, numbered("run " + run, 400));
        }
        session.answer("The index was missing.").prompt("Add it");
        history.scan();

        String shown = open("run 20 line 200.");

        assertThat(shown)
                .hasSizeLessThan(4_000)
                .containsSubsequence(
                        "User: Why is it slow?",
                        "steps left out",
                        "Trying 20",
                        "$ profile 20",
                        "| run 20 line 200.",
                        "Assistant: The index was missing.")
                .doesNotContain("Hello", "Add it", "run 20 line 1.")
                .contains("exchange before: " + session.key() + ":1@3; exchange after: " + idOf("> Add it"));
        Matcher mark = Pattern.compile("(\\d+) lines left out: kcp show (\\S+) --lines (\\d+)-(\\d+)")
                .matcher(shown);
        assertThat(mark.find()).isTrue();
        assertThat(part(mark.group(2))
                        .text()
                        .lines()
                        .toList()
                        .subList(Integer.parseInt(mark.group(3)) - 1, Integer.parseInt(mark.group(4))))
                .hasSize(Integer.parseInt(mark.group(1)))
                .startsWith("= run 20 line 0.");
    }

    @Test
    void aFailureIsGivenToACallOnlyIfNoOtherCanHaveIt() throws Exception {
        session.prompt("Build").overtaken("cat plan", "a plan", "make", "no rule");
        session.answer("Once more").fails("make all", "no rule").answer("It has no rule.");
        history.scan();

        assertThat(open("It has no rule"))
                .containsSubsequence(
                        "$ cat plan", "$ make", "! Exit code 1 no rule", "| a plan", "$ make all  [failed: ")
                .containsOnlyOnce("failed");
    }

    @Test
    void theLineThatWasAskedForIsWhole() throws Exception {
        session.prompt("Look").bash("cat a", "word ".repeat(900) + "numbat").answer("text ".repeat(1_500) + "wombat");
        history.scan();

        assertThat(open("numbat")).contains("numbat").doesNotContain("wombat");
        assertThat(open("wombat")).contains("wombat").doesNotContain("numbat");
    }

    @Test
    void aLongLineIsCutAndMarked() throws Exception {
        session.prompt("Read:\n" + "word ".repeat(9_000)).answer("Long " + "text ".repeat(9_000));
        history.scan();

        assertThat(open("Long text"))
                .hasSizeLessThan(9_300)
                .contains("word word", "…\n[kcp: the rest left out: kcp show " + session.key() + ":1 --lines 2-2]");
    }

    @Test
    void otherPartsAreShownAsTheCallerMaySeeThem() throws Exception {
        session.prompt("Look").answer("A secret").after(Duration.ofHours(2)).answer("Done");
        history.scan();
        visibility = new Visibility() {
            @Override
            public Optional<Document> of(Document document) {
                return Optional.of(document.withText(document.text().replace("secret", "blank")));
            }

            @Override
            public boolean allows(Path file) {
                return true;
            }
        };

        assertThat(open("Done")).contains("A blank").doesNotContain("secret");
    }

    @Test
    void aRewoundTurnIsMarked() {
        var part = new Document(
                "abc:1",
                "sessions",
                "",
                "> Use XML\n\n* Done\n\n> Use JSON\n\n* Done\n",
                Instant.EPOCH,
                "",
                Map.of("rewound", "0 1"));
        var reader = new ExchangeReader(new Sessions(history.kcp, history.database));

        assertThat(reader.around(part, 3, visibility).orElseThrow()).containsSubsequence("rewound", "Use XML");
        assertThat(reader.around(part, 7, visibility).orElseThrow()).doesNotContain("rewound", "XML");
    }

    private String open(String words) {
        String[] id = idOf(words).split("@", -1);
        return new ExchangeReader(new Sessions(history.kcp, history.database))
                .around(part(id[0]), Integer.parseInt(id[1]), visibility)
                .orElseThrow();
    }

    private String idOf(String words) {
        Document part = Stream.iterate(1, number -> number + 1)
                .map(number -> part(session.key() + ":" + number))
                .filter(found -> found.text().contains(words))
                .findFirst()
                .orElseThrow();
        return part.id() + "@" + (1 + Text.newlines(part.text(), 0, part.text().indexOf(words)));
    }

    private Document part(String id) {
        return history.kcp.index().get(id).orElseThrow();
    }

    private static String numbered(String name, int lines) {
        return IntStream.range(0, lines)
                .mapToObj(line -> name + " line " + line + ".")
                .collect(joining("\n"));
    }
}
