package dev.kcp.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One memory, shared by the real Claude Code, Codex and Gemini CLI. */
@Tag("e2e")
class AgentsClientIT {
    private static final Path DRIVER =
            Sandbox.APP.resolve("../../src/test/tools/drive-agent").normalize();

    private static final String CODEX_CONFIG = """
            # Mine
            model_provider = "scripted"
            sandbox_mode = "danger-full-access"
            approval_policy = "never"

            [model_providers.scripted]
            name = "scripted"
            base_url = "http://127.0.0.1:18080/v1"
            env_key = "SCRIPTED_KEY"
            wire_api = "responses"

            [projects."PROJECT"]
            trust_level = "trusted"
            """;

    private static final String GEMINI_SETTINGS = """
            {
              // Mine
              "security": {"auth": {"selectedType": "gemini-api-key"}},
              "privacy": {"usageStatisticsEnabled": false},
              "general": {"enableAutoUpdate": false},
              "tools": {"useRipgrep": false, "shell": {"enableInteractiveShell": false}}
            }
            """;

    private static final String CLAUDE_FIX = "The wombat build is mended by pinning the burrow library.";
    private static final String CODEX_FIX = "The numbat build is mended by adding the termite header.";
    private static final String GEMINI_FIX = "The quokka build is mended by clearing the island cache.";

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void aFixMadeInOneAgentIsFoundFromTheOthersAndUninstallLeavesNoTrace() throws Exception {
        Map<Path, String> before = Map.of(
                box.settings(),
                "{\r\n\t\"model\": \"sonnet\"\r\n}\r\n",
                box.home.resolve(".codex/config.toml"),
                CODEX_CONFIG.replace("PROJECT", box.project.toString()),
                box.home.resolve(".gemini/settings.json"),
                GEMINI_SETTINGS);
        for (Map.Entry<Path, String> file : before.entrySet()) {
            Files.createDirectories(file.getKey().getParent());
            Files.writeString(file.getKey(), file.getValue());
        }
        box.write("config.yaml", "embeddings:\n  enabled: false\nhooks:\n  stage_deadline_ms: 3000\n");
        assertThat(box.kcp("install", "--no-preview").ok()).contains("--agent codex", "--agent gemini");
        box.kcp("install", "--no-preview", "--agent", "codex,gemini").ok();
        box.daemon();

        new Claude(box).play(Steps.say(CLAUDE_FIX));
        codex(
                Map.of("code", "text(await tools.exec_command({cmd: 'echo no termites >&2; exit 2'}))"),
                Map.of(
                        "code",
                        "text(await tools.apply_patch('*** Begin Patch\\n*** Add File: termite.h\\n+int termites;\\n*** End Patch'))"),
                Map.of("say", CODEX_FIX));
        String gemini = gemini(geminiSearch("wombat"), geminiSearch("numbat"), Map.of("say", GEMINI_FIX));
        String codex = codex(codexSearch("wombat"), codexSearch("quokka"));
        List<String> claude = new Claude(box)
                .play(
                        Steps.kcp("kcp_search", Map.of("query", "numbat")),
                        Steps.kcp("kcp_search", Map.of("query", "quokka")))
                .texts();

        assertThat(gemini).containsPattern(hit("claude", CLAUDE_FIX)).containsPattern(hit("codex", CODEX_FIX));
        assertThat(codex).containsPattern(hit("claude", CLAUDE_FIX)).containsPattern(hit("gemini", GEMINI_FIX));
        assertThat(claude.getFirst()).containsPattern(hit("codex", CODEX_FIX));
        assertThat(claude.getLast()).containsPattern(hit("gemini", GEMINI_FIX));
        assertThat(gemini).as("the brief").contains("(from codex), ended on").doesNotContain("kcp_execute");
        assertThat(codex).as("the brief").contains("(from gemini), ended on").doesNotContain("kcp_execute");

        JsonNode events = box.kcp("events", "search", "termites", "--json").json();
        assertThat(events)
                .singleElement()
                .satisfies(event ->
                        assertThat(event.findValue("exit_code").asInt()).isEqualTo(2));
        assertThat(box.kcp("history", "termite.h").ok()).hasLineCount(1).contains("changed", "from codex");
        assertThat(box.kcp("why", "termite.h:1").ok()).contains("from codex", CODEX_FIX);

        box.kcp("uninstall").ok();
        before.forEach((file, text) -> assertThat(file).content().isEqualTo(text));
        assertThat(box.home.resolve(".codex/hooks.json")).doesNotExist();
    }

    /** A heading that names the agent, and the words below it. */
    private static String hit(String agent, String words) {
        return "(?s)  sessions  [\\d-]+  from " + agent + "  .{0,300}" + Pattern.quote(words);
    }

    private static Map<String, ?> codexSearch(String words) {
        return Map.of("code", "text(await tools.mcp__kcp__kcp_search({query: '" + words + "'}))");
    }

    private static Map<String, ?> geminiSearch(String words) {
        return Map.of("tool", "mcp_kcp_kcp_search", "args", Map.of("query", words));
    }

    private String codex(Map<?, ?>... steps) throws Exception {
        return play(
                "codex",
                "CODEX_BIN",
                List.of(steps),
                "exec",
                "--skip-git-repo-check",
                "--dangerously-bypass-hook-trust",
                "Mend the build for me, please.");
    }

    private String gemini(Map<?, ?>... steps) throws Exception {
        return play(
                "gemini",
                "GEMINI_BIN",
                List.of(steps),
                "--model",
                "gemini-2.5-pro",
                "--yolo",
                "--prompt",
                "Mend the build for me, please.");
    }

    /** Runs a session off the network, and returns all that was sent to the model. */
    private String play(String agent, String variable, List<?> steps, String... arguments) throws Exception {
        String client = System.getenv(variable);
        assertThat(client).as("%s, which 'make test-e2e' sets", variable).isNotBlank();
        // The driver refuses to use its own HOME as the client's.
        var command = new ArrayList<>(List.of("env", "HOME=" + box.root, DRIVER.toString(), agent, script(steps)));
        command.addAll(List.of("--home", box.home.toString(), "--project", box.project.toString(), "--", client));
        command.addAll(List.of(arguments));
        return box.run(new byte[0], command).ok();
    }

    private String script(List<?> steps) throws IOException {
        return Files.writeString(
                        Files.createTempFile(box.root, "script", ".json"), Payloads.JSON.writeValueAsString(steps))
                .toString();
    }
}
