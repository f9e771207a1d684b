package dev.kcp.plugins.syntaxhints;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.tool.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestToolsTest {
    @TempDir
    Path root;

    private Workspace work;

    @BeforeEach
    void open() throws IOException {
        work = new Workspace(root);
    }

    @AfterEach
    void close() {
        work.close();
    }

    @Test
    void anAuthorStartsShowsAndChecksAManifest() throws IOException {
        var deploy = new HintTool.Arguments("deploy.sh");
        assertThat(create("./deploy.sh")).contains(".kcp/commands/deploy.sh.yaml");
        assertThat(work.refusal("manifest new", new AuthorTools.NewArguments("deploy.sh", false)))
                .contains("already");
        Path file = work.project.resolve(".kcp/commands/deploy.sh.yaml");
        assertThat(file.resolveSibling("manifest.schema.json"))
                .content()
                .isEqualTo(work.call("manifest schema", new AuthorTools.None()).text());
        assertThat(work.call("manifest check", new AuthorTools.CheckArguments(null))
                        .text())
                .isEqualTo("Checked 1 manifest: 0 errors, 0 warnings.");

        Files.writeString(file, Files.readString(file).replaceAll("(?m)^#(?! yaml)", ""));
        assertThat(work.call("hint", deploy).text()).contains("--dry-run: Prints the steps");
        assertThat(work.call("manifest show", new ViewTools.ShowArguments("deploy.sh"))
                        .text())
                .startsWith("# project: " + file)
                .contains("max_lines: 80");

        Files.writeString(file, Files.readString(file).replace("max_lines: 80", "max_lines: many"));
        for (Path path : List.of(file, file.getParent(), work.project)) {
            Reply check = work.call("manifest check", new AuthorTools.CheckArguments(path));
            assertThat(check.exitCode()).isEqualTo(1);
            assertThat(check.text()).startsWith(file + ":20: 'max_lines' must be a whole number");
        }
        assertThat(work.refusal("hint", deploy)).contains(file + " is broken");
        assertThat(work.refusal("manifest check", new AuthorTools.CheckArguments(root.resolve("nowhere"))))
                .contains("does not exist");
    }

    @Test
    void aNewManifestHidesNoOtherUnannounced() throws IOException {
        Workspace.write(work.home.resolve("commands/ship.yml"), "command: ship\ndescription: mine\n");
        Workspace.write(work.home.resolve("commands/shop.yaml"), "command: deploy.sh\ndescription: mine\n");

        assertThat(work.refusal("manifest new", new AuthorTools.NewArguments("ship", true)))
                .contains("ship.yml is there already");
        assertThat(work.refusal("manifest new", new AuthorTools.NewArguments("deploy.sh", true)))
                .contains("shop.yaml is there already");
        assertThat(create("mvn")).contains("the place of the bundled 'mvn'");
    }

    @Test
    void generateSparesBundledAndEditedManifests() throws IOException {
        assertThat(work.refusal("manifest generate", generate("no-such-tool"))).contains("not a program on PATH");
        assertThat(work.refusal("manifest generate", generate("make"))).contains("bundled", "--force");

        Workspace.script(work.project.resolve("ship"), Workspace.PRINT_HELP + "exit 1\n");
        assertThat(work.call("manifest generate", generate("./ship")).text()).contains("--depot=NAME: where they go");
        assertThat(work.call("manifest generate", generate("./ship")).text()).startsWith("Wrote ");

        Path file = Files.writeString(
                work.home.resolve("commands/ship.yaml"), "notes: [mine]\n", StandardOpenOption.APPEND);
        assertThat(work.refusal("manifest generate", generate("./ship"))).contains("edited");
        assertThat(file).content().contains("mine");
    }

    private String create(String command) {
        return work.call("manifest new", new AuthorTools.NewArguments(command, false))
                .text();
    }

    private static GenerateTool.Arguments generate(String command) {
        return new GenerateTool.Arguments(command, 60, false);
    }
}
