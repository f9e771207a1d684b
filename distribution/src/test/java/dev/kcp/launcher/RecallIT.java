package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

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
                .containsPattern("(?s)" + recent.key() + ":1@3 +sessions +\\d{4}-\\d\\d-\\d\\d.*Beta.*" + old.key()
                        + ":1@3 +sessions +2026-03-0.*see later.*Alpha");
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
        assertThat(sandbox.kcp("show", old.key() + ":1@3").ok())
                .containsSubsequence("User: Which queue", "Assistant: We use", "Edit src/Queue.java");
        assertThat(sandbox.kcp("show", old.key() + ":1@3", "--lines", "1").ok())
                .isEqualToIgnoringNewLines("> Which queue library?");
        assertThat(sandbox.kcp("show", old.key() + ":1@99").refusal()).contains("there is no line 99");
        assertThat(sandbox.kcp("history", "src/Queue.java").ok())
                .hasLineCount(1)
                .startsWith(old.key())
                .contains("changed");
        theMemoryToolsTakeTheirOldArguments();
    }

    @Test
    void aNoteIsMaskedAndGoesWithItsTextItsProjectOrTheSessionOfItsAgent() throws Exception {
        sandbox.kcp("remember", "Ask Quentin, then run PGPASSWORD=hunter2madeup psql")
                .ok();
        sandbox.environment.put("CLAUDE_CODE_SESSION_ID", old.id);
        sandbox.kcp("remember", "Use pnpm").ok();
        sandbox.environment.remove("CLAUDE_CODE_SESSION_ID");
        assertThat(sandbox.kcp("search", "pnpm").ok()).contains("memories  by an agent");

        sandbox.kcp("forget", old.id, "--text", "Quentin").ok();
        assertThat(sandbox.kcp("remember").ok())
                .hasLineCount(1)
                .contains("by the user: \"Ask [forgotten], then run PGPASSWORD=[masked] psql\"");
        sandbox.kcp("forget", "--project", ".").ok();
        sandbox.kcp("config", "set", "privacy.exclude", sandbox.project.toString())
                .ok();
        assertThat(sandbox.kcp("remember", "Use yarn").refusal()).contains("privacy.exclude");
        assertThat(sandbox.kcp("remember").ok()).contains("no notes");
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

    private void theMemoryToolsTakeTheirOldArguments() throws Exception {
        sandbox.hook(Payloads.success(sandbox.project, "flyway repair", "ok"));
        try (var mcp = new McpClient(sandbox)) {
            mcp.initialize();
            assertThat(mcp.text("kcp_memory_search", Map.of("query", "queue library", "limit", 1)))
                    .contains(recent.key(), "from offset 1")
                    .doesNotContain(old.key());
            assertThat(mcp.text(
                            "kcp_search", Map.of("query", "queue library", "offset", 1, "since", "", "project", "")))
                    .startsWith(old.key());
            assertThat(mcp.text("kcp_memory_project_context", Map.of("session_limit", 1)))
                    .contains(recent.key(), "exit 0  flyway repair")
                    .doesNotContain(old.key());
            assertThat(mcp.call("kcp_memory_session_detail", Map.of("session_id", "nonesuch"))
                            .get("isError")
                            .asBoolean())
                    .isTrue();
        }
        assertThat(sandbox.kcp("agents", "list", "-s", recent.key()).ok()).isEqualTo("No subagents.\n");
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
}
