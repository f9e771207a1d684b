package dev.kcp.plugins.legacyimport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.install.Installer;
import dev.kcp.api.tool.Caller;
import dev.kcp.testkit.FakeContext;
import dev.kcp.testkit.FakeInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InstallOffersTest {
    @AutoClose
    final FakeContext kcp = new FakeContext().start(new LegacyImportPlugin());

    @Test
    void anImportIsSuggestedOnlyWhereKcpMemoryLeftItsDatabase() throws IOException {
        assertThat(report(true, true)).isEqualTo(Installer.Report.NONE);

        Files.createFile(kcp.home().resolve("memory.db"));

        assertThat(report(true, true).nextSteps())
                .map(Installer.NextStep::command)
                .containsExactly("kcp import");
    }

    @Test
    void oldManifestsAreSetAsideOnlyIfThePluginRunsAndTheUserAgrees() throws IOException {
        Path old = Files.writeString(
                Files.createDirectory(kcp.home().resolve("commands")).resolve("ls.yaml"), "generated: true\n");

        assertThat(report(false, true).lines()).isEmpty();
        assertThat(report(true, false).lines())
                .singleElement()
                .asString()
                .contains("1 manifest,", "kcp manifest set-aside");
        assertThat(old).exists();

        assertThat(report(true, true).lines()).singleElement().asString().startsWith("Moved to");
        assertThat(old).doesNotExist();
        assertThat(old.resolveSibling("set-aside/ls.yaml")).exists();
    }

    /** Asks a plugin that was never started, as {@code kcp install} does. */
    private Installer.Report report(boolean pluginRuns, boolean agreed) throws IOException {
        var installation = new FakeInstallation(new Caller(kcp.events().session(), Map.of()), kcp.home())
                .agreeing(agreed)
                .running(words -> pluginRuns ? run(words) : "");
        return new LegacyImportPlugin().installers().getFirst().report(installation);
    }

    private String run(List<String> words) {
        var arguments = new OldManifests.Arguments(words.contains("--dry-run"));
        return kcp.call(words.get(0) + " " + words.get(1), arguments).text();
    }
}
