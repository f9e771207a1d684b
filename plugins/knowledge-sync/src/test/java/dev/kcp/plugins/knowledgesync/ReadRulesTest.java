package dev.kcp.plugins.knowledgesync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadRulesTest {
    @Test
    void aBackgroundSyncAsksFromTheProjectAndStillFindsSettingsByARelativePath(@TempDir Path start) throws IOException {
        Path settings = Files.createDirectory(start.resolve("settings"));

        Caller caller =
                ReadRules.callerIn("/shop", Map.of("PWD", start.toString(), "TOY_HOME", "settings", "TZ", "UTC"));

        assertThat(caller.folder()).isEqualTo(Path.of("/shop"));
        assertThat(caller.environment())
                .containsAllEntriesOf(Map.of("PWD", "/shop", "TOY_HOME", settings.toString(), "TZ", "UTC"));
    }

    @Test
    void onlyAnAgentBindsASourceToItsProject() {
        var agent = new Session("session-1", null, Path.of("/shop/api"), null);
        var person = new Session("", null, Path.of("/shop/api"), null);

        assertThat(ReadRules.folderOf(new Caller(agent, Map.of("CLAUDE_PROJECT_DIR", "/shop"))))
                .isEqualTo("/shop");
        assertThat(ReadRules.folderOf(new Caller(agent, Map.of()))).isEqualTo("/shop/api");
        assertThat(ReadRules.folderOf(new Caller(person, Map.of()))).isEmpty();
    }
}
