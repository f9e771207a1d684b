package dev.kcp.plugins.claudecode.permission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.ToolCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientRulesTest {
    private static final String BLOCK = "permissions.blockReadsOutsideWorkingDirectories in ";

    private Workspace work;

    @BeforeEach
    void makeWorkspace(@TempDir Path top) throws IOException {
        work = new Workspace(top);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            {"permissions": {"deny": ["mcp__plugin_kcp_kcp__kcp_index"]}}; true
            {"permissions": {"deny": ["mcp__kcp__kcp_*"]}}; true
            {"permissions": {"deny": ["mcp__kcp__kcp_index_dir", "mcp__other__kcp_index"]}}; false
            {"permissions": {"ask": ["mcp__kcp__kcp_index"]}}; true
            {"permissions": {"ask": ["mcp__kcp__*"]}}; false
            {"hooks": {"PreToolUse": [{"matcher": "Bash|mcp__kcp__kcp_index"}]}}; true
            {"hooks": {"PreToolUse": [{"matcher": "mcp__.*__kcp_index"}]}}; true
            {"hooks": {"PreToolUse": [{"matcher": "mcp__.*"}, {"matcher": "*"}, {"matcher": "Bash"}, {}]}}; false
            """)
    void anAliasIsNoWayAroundWhatNamesItsTool(String settings, boolean refused) throws IOException {
        Workspace.write(work.project.resolve(".claude/settings.json"), settings);

        assertThat(work.rules()
                        .refusing(new ToolCall("", "old_index", Map.of(), ToolCall.Kind.KCP, "kcp_index"))
                        .isPresent())
                .isEqualTo(refused);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            ./private.txt, private.txt, true
            ./private.txt, sub/private.txt, true
            ./private.txt, to-private, true
            ./private.txt, ../extra/private.txt, false
            ./secrets/**, sub/secrets/key, true
            ./conf/prod.yml, conf/prod.yml, true
            ./conf/prod.yml, sub/conf/prod.yml, false
            /private.txt, sub/private.txt, false
            *.txt, ../out/o.txt, true
            src/**, ok.txt, false
            src/**, lib/src/a.c, true
            ../out/**, to-out, true
            ~/.ssh/**, ../../home/.ssh/id, true
            [z-a].c, gen/a.c, true
            """)
    void aPathRuleCoversWhatTheClientsDoes(String rule, String path, boolean refused) throws IOException {
        work.deny("Read(" + rule + ")");

        assertThat(work.reading(path).startsWith("Read(" + rule)).isEqualTo(refused);
        assertThat(work.rules().refusingRead(work.project.resolve(path)).isPresent())
                .isEqualTo(refused);
    }

    @Test
    void aRelativeRuleHoldsInAnAdditionalDirectoryToo() throws IOException {
        work.deny("Read(./private.txt)");
        userPermissions("\"additionalDirectories\": [\"~/../src/extra\"]");

        assertThat(work.reading("../extra/private.txt")).startsWith("Read(./private.txt)");
    }

    @Test
    void anEditIsRefusedByItsPathItsToolOrTheBlockOnWrites() throws IOException {
        work.deny("Edit(gen/**)", "NotebookEdit");
        userPermissions("\"blockWritesOutsideWorkingDirectories\": true");

        assertThat(editing("Write", "to-gen/new.c")).startsWith("Edit(gen/**)");
        assertThat(editing("NotebookEdit", "a.ipynb")).startsWith("NotebookEdit in");
        assertThat(editing("Edit", "../out/new.txt")).startsWith("permissions.blockWrites");
        assertThat(editing("Edit", "ok.txt")).isEmpty();
    }

    @Test
    void theCachedSettingsOfTheServerRefuseButOpenNothing() throws IOException {
        Workspace.write(
                work.config.resolve("remote-settings.json"),
                "{\"permissions\": {\"deny\": [\"Bash(aws *)\"], \"ask\": [\"Read(./ok.txt)\"]}, \"sandbox\": {\"enabled\": false}}");
        Workspace.write(work.config.resolve("settings.json"), "{\"sandbox\": {\"enabled\": true}}");

        assertThat(List.of(work.running("aws s3 ls"), work.reading("ok.txt")))
                .allMatch(rule -> rule.endsWith("remote-settings.json"));
        assertThat(work.rules().sandbox()).isPresent();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cat ../out/o.txt",
                "cat to-out",
                "ls ..",
                "cd",
                "cd ../out && ls",
                "wc < ../out/o.txt",
                "make -C ../out",
                "cat \"$HOME\"/.claude/*",
                "bash -c 'cat ../o*/o.txt'"
            })
    void theBlockOnReadsRefusesALineThatLeavesTheWorkingDirectories(String line) throws IOException {
        blockReads();

        assertThat(work.running(line)).startsWith(BLOCK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cat \"$UNSET\"", "cat $(ls)", "ls | xargs cat", "python3 -c 'print(1)'"})
    void theBlockOnReadsRefusesALineThatMayLeaveThem(String line) throws IOException {
        blockReads();

        assertThatThrownBy(() -> work.running(line)).hasMessageContainingAll("cannot be checked", BLOCK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cat ok.txt ../extra/e.txt",
                "timeout 5 /bin/ls sub",
                "echo /usr > ../out/new.txt",
                "grep /usr ok.txt < /dev/null",
                "awk '{print $1}' ok.txt",
                "curl http://localhost/",
                "cd sub && make"
            })
    void theBlockOnReadsLetsALineRunThatStaysInside(String line) throws IOException {
        blockReads();

        assertThat(work.running(line)).isEmpty();
    }

    @Test
    void aProjectCanNeitherLiftTheBlockOnReadsNorWidenIt() throws IOException {
        blockReads();
        Workspace.write(
                work.project.resolve(".claude/settings.local.json"),
                "{\"permissions\": {\"blockReadsOutsideWorkingDirectories\": false, \"additionalDirectories\": [\"../out\"]}}");

        assertThat(List.of(work.reading("../out/o.txt"), work.reading("to-out")))
                .allMatch(rule -> rule.startsWith(BLOCK));
        assertThat(List.of(work.reading("ok.txt"), work.reading("../extra/e.txt")))
                .containsOnly("");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            *, docs.example, true
            domain:docs.example, DOCS.example., true
            domain:Docs.Example, me@docs.example:8443, true
            domain:*.example, a.docs.example, true
            domain:*, docs.example, true
            domain:bücher.example, xn--bcher-kva.example, true
            domain:[2001:db8:0::1], [2001:db8::1]:8080, true
            https://docs.example/private, docs.example, true
            domain:docs.example, mydocs.example, false
            domain:docs.example, other.example/@docs.example, false
            domain:*.docs.example, docs.example, false
            """)
    void aDomainRuleRefusesItsHost(String specifier, String host, boolean refused) throws IOException {
        work.deny("WebFetch(" + specifier + ")");

        assertThat(work.refusal(ToolCall.fetch("https://" + host + "/page")).startsWith("WebFetch"))
                .isEqualTo(refused);
    }

    private String editing(String tool, String path) {
        return work.refusal(new ToolCall(
                "",
                tool,
                Map.of(),
                ToolCall.Kind.EDIT,
                work.project.resolve(path).toString()));
    }

    private void blockReads() throws IOException {
        userPermissions("\"blockReadsOutsideWorkingDirectories\": true, \"additionalDirectories\": [\"../extra\"]");
    }

    private void userPermissions(String fields) throws IOException {
        Workspace.write(work.config.resolve("settings.json"), "{\"permissions\": {" + fields + "}}");
    }
}
