package dev.kcp.plugins.claudecode.permission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.kcp.api.hook.ToolCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The client is played by a shell that waits for its input. */
class ClientArgumentsTest {
    private final List<Process> clients = new ArrayList<>();
    private Workspace work;

    @BeforeEach
    void makeWorkspace(@TempDir Path top) throws IOException {
        work = new Workspace(top);
    }

    @AfterEach
    void endClients() {
        clients.forEach(Process::destroy);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--disallowedTools|Bash(rm -rf:*)",
                "--disallowed-tools|Edit|Bash(rm -rf:*)|--verbose",
                "--disallowedTools=Edit,Bash(rm -rf:*)|Read the notes",
                "--disallowed-tools|Edit Bash(rm -rf:*), Write",
                "--system-prompt||--disallowedTools|Edit|--disallowedTools|Bash(echo (a)),Bash(rm -rf:*)",
                "--disallowedTools|Bash(rm|-rf:*)|--model|Read",
                "--settings|{\"permissions\": {\"deny\": [\"Bash(rm -rf:*)\"]}}",
                "--settings|{\"env\":|{}|,\"permissions\":|{\"deny\":|[\"Bash(rm|-rf:*)\"]}}|-p",
                "--managed-settings={\"permissions\": {\"deny\": [\"Bash(rm -rf:*)\"]}}"
            })
    void aRuleOnTheCommandLineHoldsInEverySpelling(String arguments) throws IOException {
        start("KCP_CLIENT", arguments.split("\\|", -1));

        assertThat(work.running("rm -rf build")).startsWith("Bash(rm -rf:*) in --");
        assertThat(work.running("cat ok.txt")).isEmpty();
    }

    @Test
    void aCallFromTheClientsShellKeepsToItsFlagsHoweverLongTheyAre() throws IOException {
        start("CLAUDE_PID", "--append-system-prompt", "x".repeat(10_000), "--disallowedTools", "WebFetch");

        assertThat(work.refusal(ToolCall.fetch("https://docs.example/"))).isEqualTo("WebFetch in --disallowedTools");
    }

    @Test
    void aToolThatTheClientWasNotGivenIsRefused() throws IOException {
        start("KCP_CLIENT", "--tools", "Read,Edit");

        assertThat(work.running("ls")).isEqualTo("Bash in what --tools leaves out");
        assertThat(work.reading("ok.txt")).isEmpty();
    }

    @Test
    void restrictedModeRunsNothingAndReadsOnlyInTheWorkingDirectories() throws IOException {
        start("KCP_CLIENT", "--restricted", "--add-dir", "../none", "../extra");

        assertThat(List.of(work.running("ls"), work.reading("../out/o.txt")))
                .allMatch(rule -> rule.endsWith("--restricted"));
        assertThat(work.reading("../extra/e.txt")).isEmpty();
    }

    @Test
    void aSettingsFileIsFoundThoughItsNameArrivesInWords() throws IOException {
        Workspace.write(work.project.resolve("my rules.json"), Workspace.denying("Read(./ok.txt)"));
        start("KCP_CLIENT", "--settings", "my", "rules.json", "-p");

        assertThat(work.reading("ok.txt")).endsWith("my rules.json");
    }

    @Test
    void psGivesTheRulesWhereNothingElseListsTheArguments() throws IOException {
        assumeFalse(SystemProgram.output("ps").isEmpty(), "there is no ps");
        Process client = start("KCP_CLIENT", "", "--disallowedTools=Edit Bash(git push --force:*)", "--verbose");

        assertThat(String.join(" ", ClientArguments.listedByPs(client.pid()).values("--disallowedTools")))
                .isEqualTo("Edit Bash(git push --force:*)");
    }

    private Process start(String variable, String... arguments) throws IOException {
        Process client = new ProcessBuilder(
                        Stream.concat(Stream.of("/bin/sh", "-c", "echo; read line", "claude"), Stream.of(arguments))
                                .toList())
                .start();
        clients.add(client);
        assertThat(client.getInputStream().read()).isEqualTo('\n');
        work.environment.put(variable, String.valueOf(client.pid()));
        return client;
    }
}
