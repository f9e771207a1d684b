package dev.kcp.plugins.syntaxhints;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestLearnerTest {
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
    void helpThatTheAgentPrintedBecomesAManifestForThatProject() {
        work.after("./gone --help", 127, "bash: ./gone: No such file or directory");
        work.after("mvn --help", 0, Workspace.HELP);
        work.after("setsid ship --help", 0, Workspace.HELP);
        work.after("fleet van ship --help", 0, Workspace.HELP.replace("ship", "fleet van ship"));
        work.after("./ship --help 2>&1 | head -40", 0, Workspace.HELP);

        assertThat(manifest()).content().contains("generated: true", "--depot");
        assertThat(manifest().getParent().toFile().list()).containsExactly("ship.yaml");
        work.session = new Session("later", null, work.home, null);
        assertThat(work.before("./ship x")).isEmpty();
        work.session = new Session("later", null, work.project, null);
        assertThat(work.before("./ship x"))
                .startsWith("[kcp] ship: Sends parcels to a depot")
                .endsWith("(Generated from --help.)");
    }

    @Test
    void nothingIsRunUnaskedAndWithConsentOnlyWhatRanFromOutsideTheProject() throws IOException {
        Path bin = root.resolve("bin");
        Path own = work.project.resolve("bin");
        for (Path program :
                List.of(bin.resolve("ship"), bin.resolve("first"), bin.resolve("unrun"), own.resolve("local"))) {
            Workspace.script(program, "touch " + root + "/ran-" + program.getFileName() + "\n" + Workspace.PRINT_HELP);
        }
        work.kcp.variable("PATH", bin + ":" + own + ":/usr/bin:/bin");
        work.after("first x", 0, "done");

        work.kcp.set("hints.auto_generate", "true");
        for (String line : List.of(
                "local x",
                "bin/local x",
                "true || unrun",
                "cd . || unrun",
                "command -v unrun",
                "unrun() { :; }",
                "ship x")) {
            work.after(line, 0, "done");
        }

        assertThat(manifest()).exists();
        assertThat(root.toFile().list())
                .filteredOn(name -> name.startsWith("ran-"))
                .containsExactly("ran-ship");
    }

    @Test
    void aUsageErrorHasTheManualPageRead() throws IOException {
        Path bin = root.resolve("bin");
        Workspace.script(bin.resolve("ship"), "touch " + root + "/ran\n");
        Workspace.script(bin.resolve("man"), Workspace.PRINT_HELP);
        work.kcp.variable("PATH", bin + ":/usr/bin:/bin");

        work.after("ship --depo x", 2, "ship: unrecognized option '--depo'");

        assertThat(manifest()).content().contains("generated_from: manual");
        assertThat(work.after("ship --quite", 2, "ship: unrecognized option '--quite'"))
                .endsWith("--quiet");
        assertThat(root.resolve("ran")).doesNotExist();
    }

    private Path manifest() {
        return work.home.resolve("commands/ship.yaml");
    }
}
