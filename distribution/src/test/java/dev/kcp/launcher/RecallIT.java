package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RecallIT {
    private static final String ERROR = "Error: Cannot find module 'left-pad'\n    at load (/x/loader.js:12:3)";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Transcript old = new Transcript(sandbox, "old", sandbox.project);
    private final Transcript recent =
            new Transcript(sandbox, "recent", sandbox.project).at(Instant.now().minus(Duration.ofDays(2)));

    @Test
    void filtersNarrowASearchAndTheNewerDecisionComesFirst() throws Exception {
        old.prompt("Which queue library?")
                .answer("We use the queue library Alpha.")
                .edit(sandbox.project.resolve("src/Queue.java"));
        recent.with("gitBranch", "move")
                .prompt("Which queue library now?")
                .answer("We use the queue library Beta from now on.")
                .bash("make", "ok");
        sandbox.kcp("scan").ok();

        assertThat(found("queue library")).containsExactly(recent.id, old.id);
        assertThat(sandbox.kcp("search", "queue library").ok())
                .containsPattern("(?s)" + recent.key() + ":1 +sessions +\\d{4}-\\d\\d-\\d\\d.*Beta.*" + old.key()
                        + ":1 +sessions +2026-03-0.*Alpha");
        assertThat(found("queue", "--since", "7d")).containsExactly(recent.id);
        assertThat(found("queue", "--until", "2026-03-02")).containsExactly(old.id);
        assertThat(found("queue", "--branch", "move")).containsExactly(recent.id);
        assertThat(found("queue", "--file", "./src/Queue.java")).containsExactly(old.id);
        assertThat(found("queue", "--file", "ueue.java")).isEmpty();
        assertThat(found("queue", "--tool", "bash")).containsExactly(recent.id);
        assertThat(sandbox.kcp("search", "queue", "--since", "soon").refusal()).contains("such as 7d");
        assertThat(sandbox.kcp("list", "--since", "7d").ok())
                .hasLineCount(1)
                .startsWith(recent.key())
                .containsPattern("\\d{4}-\\d\\d-\\d\\d.*Which queue library now");
        assertThat(sandbox.kcp("history", "src/Queue.java").ok())
                .hasLineCount(1)
                .startsWith(old.key())
                .contains("changed");
    }

    @Test
    void aProjectIsItsRepositoryInAnyFolderCheckoutOrPlace() throws Exception {
        Path first = repository("first", "git@example.test:team/shop.git");
        Path clone = repository("clone", "https://example.test/team/shop");
        Path local = repository("local", "");
        Path worktree = Files.createDirectory(sandbox.root.resolve("worktree"));
        Files.writeString(
                Files.createDirectories(first.resolve(".git/worktrees/w")).resolve("commondir"), "../..\n");
        Files.writeString(worktree.resolve(".git"), "gitdir: " + first.resolve(".git/worktrees/w") + "\n");
        for (Path folder : List.of(
                first.resolve("api"),
                clone,
                worktree,
                first.resolve(".claude/worktrees/gone"),
                local,
                Path.of("/gone/notes"))) {
            new Transcript(sandbox, folder.toString(), folder).prompt("Work").edit(folder.resolve("README.md"));
        }
        sandbox.kcp("scan").ok();

        assertThat(found(
                        "work",
                        "-p",
                        Files.createDirectory(clone.resolve("docs")).toString()))
                .hasSize(4);
        assertThat(sandbox.kcp("history", clone.resolve("README.md").toString(), "--json")
                        .json())
                .hasSize(3);
        Path renamed = Files.move(local, sandbox.root.resolve("renamed"));
        assertThat(sandbox.kcp("list", "-p", renamed.toString()).ok())
                .hasLineCount(1)
                .contains(local.toString());

        assertThat(found("work", "-p", ".")).isEmpty();
        sandbox.kcp("relink", "/gone/notes").ok();
        assertThat(found("work", "-p", ".")).hasSize(1);
    }

    @Test
    void aNewSessionIsToldBrieflyWhereItsProjectWasLeft() throws Exception {
        recent.with("gitBranch", "b".repeat(200))
                .prompt("Begin " + "x".repeat(900))
                .edit(sandbox.project.resolve("F".repeat(200)))
                .prompt("Now \"ship\" " + "y".repeat(900))
                .answer("Shipped " + "z".repeat(900));
        sandbox.kcp("scan").ok();

        assertThat(context(start(sandbox.project, "startup")))
                .hasSizeLessThanOrEqualTo(600)
                .contains(recent.key(), "\"Now 'ship'", "\"Shipped");
        assertThat(context(start(sandbox.project, "compact"))).isEmpty();
        assertThat(context(start(sandbox.root, "startup"))).isEmpty();
        sandbox.kcp("config", "set", "memory.session_brief", "false").ok();
        assertThat(context(start(sandbox.project, "startup"))).isEmpty();
    }

    @Test
    void anErrorThatASessionGotPastGetsOnePointerAndNoOtherDoes() throws Exception {
        old.prompt("Test")
                .fails("npm test", ERROR)
                .bash("ls node_modules", "none")
                .bash("npm install left-pad", "added 1");
        sandbox.kcp("scan").ok();
        old.bash("npm test", "ok")
                .fails("make flaky", "error: the socket was refused by peer")
                .bash("make flaky", "ok")
                .fails("make stuck", "error: no rule to build the docs")
                .edit(sandbox.project.resolve("Makefile"))
                .bash("make stuck || true", "")
                .fails("make vague", "BUILD FAILURE\n3 tests failed")
                .edit(sandbox.project.resolve("Makefile"))
                .bash("make vague", "ok");
        sandbox.kcp("scan").ok();

        assertThat(context(Payloads.failure(sandbox.root, "npm test", 1, ERROR)))
                .isEmpty();
        assertThat(context(Payloads.failure(sandbox.project, "npm test", 1, ERROR.replace("left-pad", "express"))))
                .isEmpty();
        assertThat(context(Payloads.failure(sandbox.project, "make flaky", 1, "error: the socket was refused by peer")))
                .isEmpty();
        assertThat(context(Payloads.failure(sandbox.project, "make stuck", 1, "error: no rule to build the docs")))
                .isEmpty();
        assertThat(context(Payloads.failure(sandbox.project, "make vague", 1, "BUILD FAILURE\n3 tests failed")))
                .isEmpty();
        assertThat(context(Payloads.failure(sandbox.project, "npm test", 1, ERROR.replace("12:3", "40:1"))))
                .hasLineCount(1)
                .contains(
                        "2026-03-01",
                        "ran `npm install left-pad`; then `npm test` passed",
                        "kcp show " + old.key() + ":1");
        assertThat(context(Payloads.failure(sandbox.project, "npm test", 1, ERROR)))
                .isEmpty();
    }

    @Test
    void theMemoryToolsTakeTheirOldArgumentsAndPageTheirReplies() throws Exception {
        old.prompt("Plan the migration " + "step ".repeat(9_000) + "finis")
                .subagent("a9876543210")
                .prompt("Check the schema")
                .answer("The schema drifted.");
        recent.prompt("Run the migration").subagent("b9876543210").prompt("Check the schema again");
        sandbox.hook(Payloads.success(sandbox.project, "flyway repair", "ok"));
        sandbox.kcp("scan").ok();

        try (var mcp = new McpClient(sandbox)) {
            mcp.initialize();
            assertThat(mcp.text("kcp_memory_search", Map.of("query", "migration", "limit", 1)))
                    .contains(recent.key(), "from offset 1")
                    .doesNotContain(old.key());
            assertThat(mcp.text("kcp_search", Map.of("query", "migration", "offset", 1, "since", "", "project", "")))
                    .startsWith(old.key());
            assertThat(mcp.text("kcp_memory_list", Map.of("project", sandbox.project.toString(), "limit", 5)))
                    .hasLineCount(2);
            assertThat(mcp.text("kcp_memory_stats", Map.of())).contains("2 sessions", "2 subagents");
            assertThat(mcp.text("kcp_memory_project_context", Map.of("session_limit", 1)))
                    .contains(recent.key(), "exit 0  flyway repair")
                    .doesNotContain(old.key());
            assertThat(mcp.text("kcp_memory_subagent_search", Map.of("query", "schema", "parent_session_id", old.id)))
                    .contains("a9876543:1")
                    .doesNotContain("b9876543");
            assertThat(mcp.text("kcp_memory_session_tree", Map.of("session_id", old.key() + ":1")))
                    .hasLineCount(2)
                    .contains("\n  a9876543");
            assertThat(mcp.text("kcp_memory_session_detail", Map.of("session_id", old.id)))
                    .hasSizeLessThan(14_000)
                    .contains("page 1 of 4")
                    .doesNotContain("finis");
            assertThat(mcp.text("kcp_memory_session_detail", Map.of("session_id", old.key(), "page", 4)))
                    .contains("finis");
            assertThat(mcp.call("kcp_memory_session_detail", Map.of("session_id", "nonesuch"))
                            .get("isError")
                            .asBoolean())
                    .isTrue();
        }
        assertThat(sandbox.kcp("agents", "list", "-s", recent.key()).ok())
                .hasLineCount(1)
                .startsWith("b9876543");
    }

    private List<String> found(String... words) throws Exception {
        return sandbox.kcp(Stream.concat(Stream.of("search", "--json"), Stream.of(words))
                        .toArray(String[]::new))
                .json()
                .valueStream()
                .map(hit -> hit.get("session_id").asText())
                .toList();
    }

    private Path repository(String name, String origin) throws IOException {
        Files.writeString(
                Files.createDirectories(sandbox.root.resolve(name + "/.git")).resolve("config"),
                origin.isEmpty() ? "" : "[remote \"origin\"]\n\turl = " + origin + "\n");
        return sandbox.root.resolve(name);
    }

    private static JsonNode start(Path folder, String source) throws IOException {
        return Payloads.captured("SessionStart-startup")
                .put("cwd", folder.toString())
                .put("source", source);
    }

    private String context(JsonNode payload) throws Exception {
        return sandbox.hook(payload).at("/hookSpecificOutput/additionalContext").asText();
    }
}
