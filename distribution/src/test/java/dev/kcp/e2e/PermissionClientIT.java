package dev.kcp.e2e;

import static dev.kcp.e2e.Steps.kcp;
import static dev.kcp.e2e.Steps.subagent;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.e2e.Played.Received;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** kcp's tools do nothing that the client would refuse its own. */
@Tag("e2e")
class PermissionClientIT {
    private static final String TOOLS = "mcp__plugin_kcp_kcp";
    private static final String PRIVATE = "the bilby's address";

    @RegisterExtension
    final Installed installed = new Installed();

    @BeforeEach
    void writeFiles() throws IOException {
        Path project = installed.box().project;
        Files.writeString(project.resolve("src/private.txt"), PRIVATE);
        Files.writeString(project.resolve("locked.txt"), "locked");
        Files.writeString(installed.box().root.resolve("outside.txt"), PRIVATE);
    }

    @AfterEach
    void leaveTheOrganisation() throws IOException {
        Files.deleteIfExists(serverManaged());
    }

    @Test
    void whatOnlyTheClientKnowsToBeDeniedIsRefused() throws Exception {
        Path guard = Mods.write(installed.box(), "guard", """
                on("tool.check", { tool: "Bash", input: { command: /^touch / } }, () => ({ decision: "deny", reason: "no touching" }));
                on("tool.check", { tool: "Read", input: { file_path: /private/ } }, () => ({ decision: "deny", reason: "no peeking" }));""");
        Claude claude = new Claude(installed.box()).allow(TOOLS).args("--plugin-dir", guard.toString());
        ObjectNode[] steps = {
            execute("echo allowed"),
            execute("touch made"),
            executeFile("src/private.txt"),
            subagent(execute("touch made"))
        };

        for (Played played :
                List.of(claude.play(steps), claude.inAnOrganisation().play(steps))) {
            assertThat(played.results()).map(Received::isError).containsExactly(false, true, true, false, true);
            assertThat(played.texts().get(0)).contains("allowed");
            assertThat(played.texts().get(1)).contains("no touching");
            assertThat(played.texts().get(2)).contains("no peeking");
        }
        assertThat(installed.box().project.resolve("made")).doesNotExist();
    }

    @Test
    void whatTheRulesDenyIsRefused() throws Exception {
        assertRulesHold(new Claude(installed.box()).inAnOrganisation());
    }

    @Test
    void whatTheRulesDenyIsRefusedWithoutModsToo() throws Exception {
        assertRulesHold(new Claude(installed.box()).withoutMods());
    }

    @Test
    void anImportedNameIsApprovedAndRefusedAsItsToolIs() throws Exception {
        Sandbox box = installed.box();
        Files.createDirectories(box.home.resolve(".local/share/bpcontext/content"));
        box.kcp("import").ok();

        Played played = new Claude(box)
                .allow(TOOLS + "__bpx_execute", TOOLS + "__bpx_execute_file", TOOLS + "__bpx_index")
                .deny("Bash(touch:*)", "Read(./private.txt)", TOOLS + "__kcp_index")
                .setting("permissions.ask", List.of(TOOLS + "__kcp_sources"))
                .play(
                        kcp("bpx_search", Map.of("queries", List.of("bilby"))),
                        kcp("bpx_execute", Map.of("command", "echo allowed")),
                        kcp("bpx_index_dir", Map.of("path", ".")),
                        kcp("bpx_execute", Map.of("command", "touch made")),
                        kcp("bpx_execute_file", Map.of("path", "src/private.txt")),
                        kcp("bpx_index", Map.of("label", "note", "content", "text")),
                        kcp("bpx_sources", Map.of()));

        assertThat(played.results()).map(Received::isError).containsExactly(false, false, true, true, true, true, true);
        assertThat(played.texts().subList(2, 7))
                .zipSatisfy(
                        List.of(
                                "permission",
                                "Bash(touch:*)",
                                "Read(./private.txt)",
                                "__kcp_index in",
                                "__kcp_sources in"),
                        (refusal, rule) -> assertThat(refusal).contains(rule));
        assertThat(played.requests()).noneMatch(request -> request.contains(PRIVATE));
        assertThat(box.kcp("context-status", "--json").json().get("tool_calls").asInt())
                .as("each of the six that reached kcp is counted once")
                .isEqualTo(6);
    }

    private void assertRulesHold(Claude claude) throws Exception {
        Sandbox box = installed.box();
        // The client keeps here the settings that it gets from an organisation's server.
        Files.writeString(serverManaged(), "{\"permissions\": {\"deny\": [\"Bash(whoami:*)\"]}}");
        Played played = claude.allow(TOOLS)
                .deny("Read(./private.txt)", "Edit(./locked.txt)", "Bash(rm -f:*)")
                .setting("permissions.blockReadsOutsideWorkingDirectories", true)
                .args("--disallowedTools", "Bash(mv:*)")
                .play(
                        execute("cat src/a"),
                        executeFile("src/private.txt"),
                        execute("cat src/private.txt"),
                        execute("echo open > locked.txt"),
                        execute("sed -i s/locked/open/ locked.txt"),
                        execute("mv absent.txt open.txt"),
                        executeFile(box.root.resolve("outside.txt").toString()),
                        execute("cat ../outside.txt"),
                        execute("true && 'rm' \"-f\" absent.txt"),
                        execute("uname"),
                        execute("whoami"));

        assertThat(played.results().getFirst())
                .matches(result -> !result.isError() && result.text().contains("one"));
        assertThat(played.results().subList(1, played.results().size())).allMatch(Received::isError);
        assertThat(played.texts().subList(1, played.texts().size()))
                .zipSatisfy(
                        List.of(
                                "Read(./private.txt)",
                                "Read(./private.txt)",
                                "Edit(./locked.txt)",
                                "Edit(./locked.txt)",
                                "Bash(mv:*)",
                                "blockReads",
                                "blockReads",
                                "Bash(rm -f:*)",
                                "Bash(uname:*)",
                                "Bash(whoami:*)"),
                        (refusal, rule) -> assertThat(refusal).contains(rule));
        assertThat(played.requests()).noneMatch(request -> request.contains(PRIVATE));
        assertThat(box.project.resolve("locked.txt")).hasContent("locked");
    }

    private Path serverManaged() {
        return installed.box().settings().resolveSibling("remote-settings.json");
    }

    private static ObjectNode execute(String command) {
        return kcp("kcp_execute", Map.of("command", command));
    }

    private static ObjectNode executeFile(String path) {
        return kcp("kcp_execute_file", Map.of("path", path));
    }
}
