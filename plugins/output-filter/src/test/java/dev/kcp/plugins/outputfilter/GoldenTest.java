package dev.kcp.plugins.outputfilter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.ShellLine;
import dev.kcp.plugins.outputfilter.policy.OutputSources;
import dev.kcp.plugins.outputfilter.text.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the bundled filters on real output. Beside each {@code .log} lies its {@code .case}: the command, its exit code,
 * the program's version, and the texts that a reader needs. {@code -Dgolden.update} rewrites the {@code .shown} files.
 */
class GoldenTest {
    private static final Path ROOT = Path.of("src/test/resources/golden");
    private static final ManifestLibrary LIBRARY = new ManifestLibrary(Path.of("/none"));

    static List<String> cases() throws IOException {
        try (Stream<Path> files = Files.walk(ROOT)) {
            return files.map(file -> ROOT.relativize(file).toString())
                    .filter(name -> name.endsWith(".case"))
                    .map(name -> name.replace(".case", ""))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void thirtyCommandsOrMoreHaveAPassingAndAFailingCase() throws IOException {
        assertThat(cases().stream().collect(Collectors.groupingBy(name -> name.split("/", 2)[0])))
                .hasSizeGreaterThanOrEqualTo(30)
                .allSatisfy((key, names) -> assertThat(names).contains(key + "/fail", key + "/pass"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void showsWhatAReaderNeeds(String name) throws IOException {
        List<String> facts = Files.readAllLines(ROOT.resolve(name + ".case"));
        String command = facts.getFirst().substring(2);
        boolean failed = !facts.get(1).equals("exit 0");
        List<String> needed = facts.subList(3, facts.size());
        String log = Files.readString(ROOT.resolve(name + ".log"));
        Match match = OutputSources.of(ShellLine.parse(command))
                .manifest(source -> LIBRARY.find(source, Path.of("/")))
                .orElseThrow();
        assertThat(name).startsWith(match.key() + "/");

        Lines lines = Lines.of(log, failed);
        assertThat(IntStream.range(0, lines.size())
                        .mapToObj(lines::text)
                        .filter(match.filter().orElseThrow()::isNoise))
                .as("the lines that noise patterns match")
                .noneMatch(line -> needed.stream().anyMatch(line::contains))
                .noneMatch(line -> line.matches("(?i)\\W*(warn(ing)?|error|fatal)\\b.*"));

        Optional<String> shown = Optional.of(new Rig().call("Bash", Map.of("command", command), log, failed ? 1 : 0))
                .filter(text -> !text.equals(log));
        shown.ifPresent(text -> assertThat(text).contains(needed));
        String golden = shown.orElse("(whole)") + "\n";
        if (System.getProperty("golden.update") != null) {
            Files.writeString(ROOT.resolve(name + ".shown"), golden);
        }
        assertThat(golden).isEqualTo(Files.readString(ROOT.resolve(name + ".shown")));
    }
}
