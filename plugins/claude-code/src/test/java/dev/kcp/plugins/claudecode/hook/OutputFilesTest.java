package dev.kcp.plugins.claudecode.hook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFilesTest {
    @TempDir
    Path home;

    @Test
    void onlyTheClientsOwnResultsAreRead() throws IOException {
        Path results = Files.createDirectories(home.resolve(".claude/projects/p/s/tool-results"));
        Path saved = Files.writeString(results.resolve("a.txt"), "output");
        Path other = Files.writeString(
                Files.createDirectories(home.resolve("tool-results")).resolve("a.txt"), "private");
        var files = new OutputFiles(home.resolve(".claude/projects"));

        assertThat(files.check(saved)).contains(saved.toRealPath());
        assertThat(List.of(
                        other,
                        results.resolve("../../../../../tool-results/a.txt"),
                        Files.createSymbolicLink(results.resolve("link.txt"), other),
                        Files.writeString(results.resolveSibling("s.jsonl"), "a transcript")))
                .allMatch(file -> files.check(file).isEmpty());
    }
}
