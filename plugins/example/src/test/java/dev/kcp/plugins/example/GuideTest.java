package dev.kcp.plugins.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The guide's Java is copied from this plugin, so it compiles and is tested. */
class GuideTest {
    private static final Path GUIDE = Path.of("../../docs/plugins.md");
    private static final Pattern SNIPPET = Pattern.compile("(?s)```java\\R(.*?)```");

    @Test
    void eachSnippetIsARunOfLinesFromTheExample() throws IOException {
        var sources = new ArrayList<String>();
        try (Stream<Path> files = Files.walk(Path.of("src"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                sources.add(unindented(Files.readString(file)));
            }
        }
        List<String> snippets = SNIPPET.matcher(Files.readString(GUIDE))
                .results()
                .map(block -> unindented(block.group(1)))
                .toList();

        assertThat(snippets).isNotEmpty();
        assertThat(snippets.stream().filter(snippet -> sources.stream().noneMatch(source -> source.contains(snippet))))
                .as("snippets of %s that differ from the source", GUIDE)
                .isEmpty();
    }

    private static String unindented(String code) {
        return code.lines().map(String::strip).collect(Collectors.joining("\n", "\n", "\n"));
    }
}
