package dev.kcp.plugins.gemini;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class GeminiAgentTest {
    @Test
    void onlyTheClientsOwnMarkMakesAShellItsOwn() {
        assertThat(GeminiAgent.isOwnShell(Map.of("GEMINI_CLI", "1"))).isTrue();
        assertThat(GeminiAgent.isOwnShell(
                        Map.of("CLAUDECODE", "1", "GEMINI_CLI_HOME", "/a", "GEMINI_CLI", "/bin/gemini")))
                .isFalse();
    }
}
