package dev.kcp.folders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WalkTest {
    private static final Map<String, String> ENVIRONMENT = Map.of("GIT_CONFIG_NOSYSTEM", "1");

    @TempDir
    Path root;

    @Test
    void nestedIgnoreFilesHoldBelowTheirFolderHoweverTheyWereSaved() throws IOException {
        files("a.log", "a.md", "sub/keep.log", "sub/b.log", "sub/b.tmp", "c.tmp", "build/out.md");
        Files.writeString(root.resolve(".gitignore"), "\uFEFF*.log\r\n\r\n# built\r\nbuild/\r\n");
        Files.writeString(root.resolve("sub/.gitignore"), "!keep.log\n*.tmp\n");

        assertThat(names(root, "")).containsExactly("a.md", "c.tmp", "sub/keep.log");
    }

    @Test
    void theRepositorysRulesHoldInASubfolderUnlessTheyLeaveOutThatFolder() throws IOException {
        files(".git/info/exclude", "docs/a.md", "docs/b.log", "docs/mine.md", "out/c.log");
        Files.writeString(root.resolve(".gitignore"), "*.log\nout\n");
        Files.writeString(root.resolve(".git/info/exclude"), "/docs/mine.md");

        assertThat(names(root.resolve("docs"), "")).containsExactly("a.md");
        assertThat(names(root.resolve("out"), "")).containsExactly("c.log");
    }

    @Test
    void linksCredentialsAndHiddenFilesAreLeftOut() throws IOException {
        files(
                "in/a.md",
                "in/secrets.md",
                "in/secrets.yaml",
                "in/prod.env",
                "in/id_rsa",
                "in/.env",
                "in/.github/ci.yml",
                "in/node_modules/x.md",
                "outside/b.md");
        Files.createSymbolicLink(root.resolve("in/loop"), root.resolve("in"));
        Files.createSymbolicLink(root.resolve("in/escape.md"), root.resolve("outside/b.md"));

        assertThat(names(root.resolve("in"), "")).containsExactly("a.md", "secrets.md");
        assertThat(names(root.resolve("in"), ".github/**, .env")).containsExactly(".github/ci.yml");
    }

    @Test
    void aLinkIsReportedUnlessItWouldBeLeftOutAnyway() throws IOException {
        files("real/a.md");
        Files.writeString(root.resolve(".gitignore"), "build/\nmine.md");
        for (String name : List.of("team", "build", ".hidden", "node_modules")) {
            Files.createSymbolicLink(root.resolve(name), root.resolve("real"));
        }
        for (String name : List.of("b.md", "mine.md", "c.txt")) {
            Files.createSymbolicLink(root.resolve(name), root.resolve("real/a.md"));
        }

        assertThat(Walk.of(root, new Glob("*.md"), ENVIRONMENT).links()).containsExactly("b.md", "team");
    }

    @Test
    void aGlobIsReadAsPeopleWriteIt() throws IOException {
        files("A.MD", "b.txt", "docs/c.md", "docs/deep/d.md", "e.java");

        assertThat(names(root, "*.md"))
                .isEqualTo(names(root, "**/*.md"))
                .containsExactly("A.MD", "docs/c.md", "docs/deep/d.md");
        assertThat(names(root, "./docs/*.md")).containsExactly("docs/c.md");
        assertThat(names(root, "docs/")).containsExactly("docs/c.md", "docs/deep/d.md");
        assertThat(names(root, "*.{txt,java}"))
                .isEqualTo(names(root, "*.txt, *.java"))
                .containsExactly("b.txt", "e.java");
        assertThatThrownBy(() -> new Glob("*.{md")).hasMessageContaining("'*.{md' cannot be read");
    }

    private void files(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(root.resolve(name).getParent());
            Files.writeString(root.resolve(name), name);
        }
    }

    private static List<String> names(Path folder, String glob) throws IOException {
        return Walk.of(folder, new Glob(glob), ENVIRONMENT).files().stream()
                .map(Walk.File::name)
                .toList();
    }
}
