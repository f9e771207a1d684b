package dev.kcp.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JavadocTest {
    private static final Set<String> EXPERIMENTAL = Set.of("agent", "file", "install", "json");
    private static final Pattern PUBLISHED = Pattern.compile("(?ms)^(public |\\A/\\*\\*.*^package )");
    private static final Pattern TOP_COMMENT = Pattern.compile("(?ms)^/\\*\\*.*?\\*/");

    static List<Path> sources() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java/dev"))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("sources")
    void eachPublicTypeAndPackageHasAStatusAndAVersion(Path file) throws IOException {
        String source = Files.readString(file);
        assertThat(file.resolveSibling("package-info.java")).exists();
        if (PUBLISHED.matcher(source).find()) {
            Matcher comment = TOP_COMMENT.matcher(source);
            boolean experimental =
                    EXPERIMENTAL.contains(file.getParent().getFileName().toString());

            assertThat(comment.find() ? comment.group() : "")
                    .containsPattern(experimental ? "@apiNote Experimental\\." : "@apiNote (Stable|Experimental)\\.")
                    .containsPattern("@since 1\\.\\d+");
        }
    }

    @ParameterizedTest
    @MethodSource("sources")
    void noCommentLeansOnTheOneBefore(Path file) throws IOException {
        assertThat(Files.readString(file)).doesNotContainPattern("/\\*\\*[\\s*]*The same\\b");
    }
}
