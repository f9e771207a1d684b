package dev.kcp.runtime.store.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.runtime.store.secret.Corpus.Printed;
import dev.kcp.runtime.store.secret.Corpus.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CorpusTest {
    private static final int LINES_PER_WRONG_MASK = 20_000;

    @ParameterizedTest
    @EnumSource
    void nearlyAllShapesAreMaskedHoweverTheyArePrinted(Printed printed) throws IOException {
        var random = new Random(1);
        List<String> shapes = Corpus.shapes("secrets.txt");
        var missed = new ArrayList<String>();
        for (String shape : shapes) {
            Sample sample = Corpus.fill(shape, random);
            String text = printed.print(sample.text());
            String masked = Secrets.mask(text);
            if (sample.leaksIn(masked)) {
                missed.add(shape);
            }
            assertThat(masked).hasLineCount((int) text.lines().count());
            assertThat(Secrets.mask(masked)).isEqualTo(masked);
            assertThat(Secrets.mask(text.getBytes(UTF_8))).asString(UTF_8).isEqualTo(masked);
        }
        assertThat(shapes).hasSizeGreaterThan(200);
        assertThat(missed).hasSizeLessThanOrEqualTo(shapes.size() * 4 / 100);
    }

    @ParameterizedTest
    @EnumSource
    void referencesTypesAndMessagesStayHoweverTheyArePrinted(Printed printed) throws IOException {
        assertThat(Corpus.shapes("ordinary.txt"))
                .map(printed::print)
                .allSatisfy(text -> assertThat(Secrets.mask(text)).isEqualTo(text));
    }

    @Test
    void shapesThatAreCutAndJoinedKeepTheirLines() throws IOException {
        var random = new Random(2);
        List<String> texts = Corpus.shapes("secrets.txt").stream()
                .map(shape -> Corpus.fill(shape, random).text())
                .toList();
        for (int run = 0; run < 30_000; run++) {
            String text = random.ints(3, 0, texts.size())
                    .mapToObj(texts::get)
                    .map(whole -> whole.substring(
                            random.nextInt(whole.length() / 2), whole.length() - random.nextInt(whole.length() / 2)))
                    .collect(joining());
            assertThat(Secrets.mask(text).split("\n", -1)).as(text).hasSameSizeAs(text.split("\n", -1));
        }
    }

    @Test
    void kcpsOwnSourceIsLeftAlone() throws IOException {
        var changed = new ArrayList<String>();
        int lines = 0;
        for (Path file : mainSources()) {
            String text = Files.readString(file);
            lines += (int) text.lines().count();
            Secrets.mask(text).lines().filter(line -> !text.contains(line)).forEach(changed::add);
        }
        assertThat(lines).isGreaterThan(LINES_PER_WRONG_MASK);
        assertThat(changed).hasSizeLessThanOrEqualTo(lines / LINES_PER_WRONG_MASK);
    }

    private static List<Path> mainSources() throws IOException {
        try (Stream<Path> roots = Files.find(Path.of(".."), 4, (path, _) -> path.endsWith("src/main"))) {
            var sources = new ArrayList<Path>();
            for (Path root : roots.toList()) {
                try (Stream<Path> files = Files.walk(root)) {
                    files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
                }
            }
            return sources;
        }
    }
}
