package dev.kcp.launcher;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Commands on which tools that stand in an agent's way tend to do harm. Each runs in a real shell, between its hooks. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PitfallsIT {
    /** How a command ended, and what the model gets of it. */
    private record Ended(int exitCode, String shown) {}

    @AutoClose
    private final Sandbox box = new Sandbox();

    @AutoClose
    private McpClient mcp;

    private final Path stubs = box.root.resolve("stubs");

    private final List<String> told = new ArrayList<>();
    private String session = "";

    @BeforeAll
    void start() throws Exception {
        box.write("config.yaml", "embeddings: {enabled: false}\n");
        box.environment.putAll(Map.of(
                "PATH",
                Files.createDirectory(stubs) + ":" + box.environment.get("PATH"),
                "TMPDIR",
                box.root.toString()));
        box.hook(Payloads.captured("SessionStart-startup"));
        mcp = new McpClient(box);
    }

    @BeforeEach
    void beginASession() {
        session = UUID.randomUUID().toString();
        told.clear();
    }

    @Test
    void aPipeAndARedirectGetEveryByte() throws Exception {
        stub("git", lines(50, "+added line %d of the change, which is long enough to be worth cutting"), 0);
        stub("ps", lines(900, "dev %d 0.0 0.1 worker").replace("850 0.0 0.1 worker", "850 0.0 0.1 target"), 0);
        String report = lines(400, "{\"test\": \"case %d\", \"passed\": true}");
        stub("jest", report, 1);

        assertThat(run("git diff | grep -c '^+'")).isEqualTo(new Ended(0, "50\n"));
        assertThat(run("ps aux | grep target")).isEqualTo(new Ended(0, "dev 850 0.0 0.1 target\n"));
        assertThat(run("jest > out.json")).isEqualTo(new Ended(1, ""));
        assertThat(box.project.resolve("out.json")).content().isEqualTo(report);
    }

    @Test
    void ofABuildThatIsPipedOnlyWhatComesOutAtTheEndIsCut() throws Exception {
        stub("build", Payloads.build(3_000), 0);

        String shown = run("build | tee seen.txt | tail -500").shown();

        assertThat(box.project.resolve("seen.txt")).content().isEqualTo(Payloads.build(3_000));
        assertThat(shown).hasSizeLessThan(2_000).contains("unit 3000");
        assertThat(box.kcp("show", Payloads.idIn(shown)).ok())
                .isEqualTo(Payloads.build(3_000).substring(Payloads.build(2_500).length()));
    }

    @Test
    void exitCodesSurvive() throws Exception {
        Files.writeString(box.project.resolve("a"), lines(900, "left %d"));
        Files.writeString(box.project.resolve("b"), lines(900, "right %d"));

        assertThat(List.of(run("diff a b && echo same"), run("diff a missing && echo same")))
                .allSatisfy(ended -> assertThat(ended.shown()).isNotBlank().doesNotContain("same"))
                .map(Ended::exitCode)
                .containsExactly(1, 2);
    }

    @Test
    void aLogGetsNoFlagsAndKeepsItsMerge() throws Exception {
        String log = "commit " + "f".repeat(40) + "\nMerge: 1a2b3c4 5d6e7f8\n\n    Merge branch 'tax'\n\n"
                + lines(
                        15,
                        "commit %1$040d\nAuthor: Dev <dev@example.test>\n\n    Step %1$d\n\n"
                                + "    Why it was needed.\n".repeat(20));
        stub("git", log, 0);

        String shown = run("git log").shown();

        assertThat(stubs.resolve("git.arguments")).hasContent("log");
        assertThat(shown).contains("Merge: 1a2b3c4", "Merge branch 'tax'", "not shown");
        assertThat(box.kcp("show", Payloads.idIn(shown)).ok()).isEqualTo(log);
    }

    @Test
    void matchesAndASourceFileStayWhole() throws Exception {
        String source = lines(120, "    private static final int FIELD_NUMBER_%1$d = compute(%1$d);");
        Files.writeString(box.project.resolve("Fields.java"), source);
        Files.writeString(box.project.resolve("f"), lines(36, "row id=%d done"));

        assertThat(run("grep -o 'id=[0-9]*' f").shown()).isEqualTo(lines(36, "id=%d"));
        assertThat(run("cat Fields.java").shown()).isEqualTo(source);
    }

    @Test
    void noRuleAndNoCheckoutMakesAHookDecideOrRewrite() throws Exception {
        Path worktree =
                Files.createDirectories(box.root.resolve("worktree/.claude")).getParent();
        Files.writeString(worktree.resolve(".git"), "gitdir: " + box.root + "/main/.git/worktrees/w\n");
        Files.writeString(worktree.resolve(".claude/settings.json"), """
                {"permissions": {"allow": ["Bash(git status)", "Bash(ls:*)"], "deny": ["Bash(git push --force:*)"]}}""");

        for (String command : List.of("git status", "git commit -m x", "git push --force", "ls -la")) {
            assertThat(hook(Payloads.before(worktree, command))).isEmpty();
        }
        assertThat(hook(Payloads.captured("PreToolUse-WebFetch")
                        .put("agent_id", "a1")
                        .put("agent_type", "Explore")))
                .isEmpty();
    }

    /** The client gives all hooks of an event the same input, and merges their replies as they come. */
    @Test
    void anotherHooksRewriteHoldsInEitherOrder() throws Exception {
        stub("mvn", Payloads.build(900), 0);
        JsonNode other = Payloads.JSON.readTree("{\"updatedInput\": {\"command\": \"mvn -B test\"}}");
        var results = new ArrayList<Ended>();

        for (boolean otherFirst : List.of(true, false)) {
            beginASession();
            JsonNode own = hook(Payloads.before(box.project, "mvn test")).get("hookSpecificOutput");
            ObjectNode merged = Payloads.JSON.createObjectNode();
            (otherFirst ? List.of(other, own) : List.of(own, other))
                    .forEach(reply -> merged.setAll((ObjectNode) reply));
            results.add(finish(merged.at("/updatedInput/command").asText()));
            assertThat(stubs.resolve("mvn.arguments")).hasContent("-B test");
        }

        assertThat(results.getLast()).isEqualTo(results.getFirst());
        assertThat(results.getLast().shown()).contains("unit 900", "kcp show");
    }

    @Test
    void aRefusedSubcommandGetsOneShortHint() throws Exception {
        stub("ship", "ship: unknown command \"sned\"\nCommands:\n  send   Sends\n  track  Follows\n", 2);

        run("ship sned");
        run("ship sned");

        assertThat(told).singleElement().asString().contains("send").hasSizeLessThan(200);
    }

    @Test
    void whatIsAddedInThirtyCallsIsCappedNeverRepeatedAndCounted() throws Exception {
        long before = box.kcp("stats", "--json").json().get("added_chars").asLong();
        for (String program :
                "mvn mvn gradle cargo npm yarn pnpm make cmake go pytest pip docker kubectl helm terraform jq tar zip tsc eslint jest ruff psql sqlite3 aws gcloud mvn cargo npm"
                        .split(" ", -1)) {
            hook(Payloads.before(box.project, program));
            hook(Payloads.success(box.project, program, "ok"));
        }

        assertThat(told).hasSizeBetween(10, 20).doesNotHaveDuplicates();
        assertThat(box.kcp("stats", "--json").json().get("added_chars").asLong() - before)
                .isEqualTo(String.join("", told).length());
    }

    @Test
    void nothingThatHooksAddGivesOrdersOrClaimsPriority() throws Exception {
        Path folder = Files.createDirectory(box.root.resolve("worded"));
        String error = "Error: Cannot find module 'left-pad'";
        new Transcript(box, "earlier", folder)
                .prompt("Repair the build")
                .fails("npm test", error)
                .bash("npm install left-pad", "added")
                .bash("npm test", "passed");
        box.kcp("scan").ok();

        hook(Payloads.captured("SessionStart-startup").put("cwd", folder.toString()));
        hook(Payloads.captured("UserPromptSubmit"));
        hook(Payloads.before(folder, "npm test"));
        hook(Payloads.failure(folder, "npm test", 1, error));
        hook(Payloads.failure(folder, "mvn --batchmode", 1, "Unrecognized option: --batchmode"));
        for (int call = 0; call < 12; call++) {
            ObjectNode read = Payloads.success(folder, "cat part" + call, ("word" + call + " ").repeat(600));
            read.putObject("context_window").put("context_window_size", 10_000);
            hook(read);
        }
        hook(Payloads.captured("PreCompact-auto"));
        hook(Payloads.captured("SessionStart-compact"));
        told.add(hook(Payloads.success(folder, "./build.sh", Payloads.build(900)))
                .toString());

        assertThat(String.join("\n", told))
                .contains(
                        "Repair the build",
                        "[kcp] npm: ",
                        "had this error too",
                        "--batch-mode",
                        "Worth keeping",
                        "before the compaction",
                        "kcp show")
                .doesNotContainPattern(
                        "(?i)\\byou(r)?\\b|\\b(must|always|never|do not|don't|important|critical|mandatory|priority|ignore|instead of)\\b");
    }

    @Test
    void aSessionThatIsPlayedAgainIsShownTheSame() throws Exception {
        var plays = new ArrayList<List<JsonNode>>();
        for (int play = 0; play < 2; play++) {
            beginASession();
            var replies = new ArrayList<JsonNode>();
            for (int lines : List.of(900, 900, 901)) {
                replies.add(hook(Payloads.before(box.project, "cargo build")));
                replies.add(hook(Payloads.success(box.project, "cargo build", Payloads.build(lines))));
            }
            plays.add(replies);
        }

        assertThat(plays.getLast())
                .isEqualTo(plays.getFirst())
                .anyMatch(reply -> reply.toString().contains("kcp show"));
    }

    @Test
    void readingSessionsCallsNoAgent() throws Exception {
        for (String agent : List.of("claude", "codex", "gemini")) {
            stub(agent, "", 0);
        }
        for (int n = 0; n < 100; n++) {
            new Transcript(box, "quiet" + n, box.project)
                    .prompt("Count the gannets")
                    .answer("There are " + n);
        }

        box.kcp("scan").ok();

        assertThat(box.kcp("search", "gannets", "-n", "1000", "--json").json()).hasSize(100);
        assertThat(stubs).isDirectoryNotContaining("regex:.*(claude|codex|gemini)\\.arguments");
    }

    @Test
    void aTicketsNumberIsFoundBareAndQuoted() throws Exception {
        var wanted = new Transcript(box, "ticket", box.project).prompt("Close OPS-0412 today");
        new Transcript(box, "other ticket", box.project).prompt("Close OPS-0413 and DEV-0999");
        box.kcp("scan").ok();

        for (String query : List.of("OPS-0412", "\"OPS-0412\"")) {
            assertThat(box.kcp("search", query, "--json").json().findValuesAsText("session_id"))
                    .containsExactly(wanted.id);
        }
    }

    /** As the client does: a hook, the shell, a hook, and the mod for a failure. */
    private Ended run(String command) throws Exception {
        hook(Payloads.before(box.project, command));
        return finish(command);
    }

    private Ended finish(String command) throws Exception {
        Path output = box.root.resolve("a.output");
        String script = "eval '" + command.replace("'", "'\"'\"'") + "' < /dev/null";
        int exitCode = box.builder(List.of("bash", "-c", script))
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        Files.writeString(output, "").toFile()))
                .redirectErrorStream(true)
                .start()
                .waitFor();
        String printed = Files.readString(output);
        if (exitCode == 0) {
            JsonNode reply = hook(Payloads.success(box.project, command, printed));
            return new Ended(
                    0, reply.at("/hookSpecificOutput/updatedToolOutput/stdout").asText(printed));
        }
        String kept = Payloads.clientCut(printed);
        hook(Payloads.failure(box.project, command, exitCode, kept));
        JsonNode reply = box.hook(
                Payloads.relayedFailure(box.project, command, exitCode, kept).put("session_id", session));
        assertThat(reply.fieldNames()).toIterable().contains("ok").isSubsetOf("ok", "text", "context");
        told.addAll(reply.findValuesAsText("context"));
        return new Ended(exitCode, reply.path("text").asText(kept));
    }

    /** No reply may do more than add context or replace output. */
    private JsonNode hook(ObjectNode payload) throws IOException {
        JsonNode reply = mcp.hook(payload.put("session_id", session));
        assertThat(reply.fieldNames()).toIterable().isSubsetOf("hookSpecificOutput");
        assertThat(reply.path("hookSpecificOutput").fieldNames())
                .toIterable()
                .isSubsetOf("hookEventName", "additionalContext", "updatedToolOutput");
        told.addAll(reply.findValuesAsText("additionalContext"));
        return reply;
    }

    /** A program on the PATH, which notes its arguments. */
    private void stub(String name, String output, int exitCode) throws IOException {
        Files.writeString(stubs.resolve(name + ".txt"), output);
        Path program = Files.writeString(
                stubs.resolve(name),
                "#!/bin/sh\necho \"$*\" > \"$0.arguments\"\ncat \"$0.txt\"\nexit " + exitCode + "\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
    }

    private static String lines(int count, String form) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> form.formatted(n) + "\n")
                .collect(joining());
    }
}
