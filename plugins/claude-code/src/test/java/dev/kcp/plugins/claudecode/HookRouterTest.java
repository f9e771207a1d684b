package dev.kcp.plugins.claudecode;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.Permissions;
import dev.kcp.plugins.claudecode.hook.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HookRouterTest {
    private static final String LOG =
            IntStream.rangeClosed(1, 9_000).mapToObj(n -> "unit " + n + "\n").collect(joining());

    @TempDir
    Path root;

    private AgentRig rig;

    @BeforeEach
    void start() throws IOException {
        rig = new AgentRig(root);
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void withTheModOnlyWhatTheModelWouldGetIsOffered() throws Exception {
        rig.read(rig.event("ModStatus"));

        Hook settings = rig.read(rig.success("key=abc").with("duration_ms", 70));
        Hook mod = rig.read(rig.relayed("key=[redacted]", false));

        assertThat(settings.event()).isNull();
        assertThat(settings.output()).isNull();
        assertThat(mod.output().text()).isEqualTo("key=[redacted]");
        assertThat(((PostToolUse) mod.event()).result())
                .isEqualTo(
                        new ToolResult(ToolResult.Status.SUCCEEDED, 0, "key=[redacted]", Duration.ofMillis(70), null));
    }

    @Test
    void theClientsWordsStayAroundAReplacement() throws Exception {
        rig.read(rig.event("ModStatus"));
        rig.read(rig.bash("PostToolUse")
                .with("tool_response", Map.of("stdout", "long", "stderr", "\nShell cwd was reset to /shop")));
        assertThat(replaced(rig.read(rig.relayed("long\nShell cwd was reset to /shop", false))))
                .isEqualTo("short\nShell cwd was reset to /shop");

        Hook failure = rig.read(rig.relayed("Exit code 3\nlong", true));
        assertThat(failure.output().exitCode()).isEqualTo(3);
        assertThat(replaced(failure)).isEqualTo("Exit code 3\nshort");
    }

    @Test
    void aDenialIsNoOutputAndNoFailure() throws Exception {
        Hook denial = rig.read(rig.relayed("The user does not want this, and said: " + LOG, true));
        assertThat(denial.event()).isNull();
        assertThat(denial.output()).isNull();
    }

    @Test
    void aResultThatASettingsHookHasAnsweredRaisesNoSecondEvent() throws Exception {
        assertThat(rig.read(rig.bash("PostToolUseFailure").with("error", "Exit code 3\nlong"))
                        .event())
                .isNotNull();
        Hook mod = rig.read(rig.relayed("Exit code 3\nlong", true));
        assertThat(mod.event()).isNull();
        assertThat(mod.output().obstacle()).isEmpty();
    }

    @Test
    void aSuccessThatASettingsHookHasOfferedIsNotOfferedAgain() throws Exception {
        assertThat(rig.read(rig.success(LOG)).output().obstacle()).isEmpty();
        assertThat(rig.read(rig.relayed(LOG, false)).output()).isNull();
    }

    @Test
    void theModIsKnownToTheNextDaemonButNotAfterAResumeOrOnceItHasGone() throws Exception {
        rig.read(rig.event("ModStatus"));
        rig.close();
        rig = new AgentRig(root);
        rig.read(rig.event("SessionStart").with("source", "compact"));
        assertThat(rig.read(rig.success("a")).event()).isNull();

        rig.read(rig.event("Stop"));
        assertThat(rig.read(rig.success("a")).event())
                .as("the mod never came for that result")
                .isNotNull();

        rig.read(rig.event("ModStatus"));
        rig.read(rig.event("SessionStart").with("source", "resume"));
        assertThat(rig.read(rig.success("a")).event()).isNotNull();
    }

    @Test
    void aSavedOutputIsUsedOnlyIfThePreviewIsOfItAndNoHookHasReplacedIt() throws Exception {
        Path saved = rig.write(".claude/projects/p/s/tool-results/a.txt", LOG);
        String preview = Client.preview(saved, LOG);

        Hook whole = rig.read(rig.relayed(preview, false));
        assertThat(Client.read(whole.output().part().whole())).isEqualTo(LOG);
        assertThat(whole.output().baseline()).isEqualTo(preview.length());
        assertThat(replaced(whole)).isEqualTo("short");

        for (JsonValue payload : List.of(
                rig.relayed(preview.replace("unit 7\n", "[redacted]\n"), false),
                rig.relayed(Client.preview(rig.write("private.txt", LOG), LOG), false))) {
            Hook part = rig.read(payload);
            assertThat(part.output().part().whole()).isNull();
            assertThat(replaced(part)).contains("saved to: ").endsWith("(first 2KB):\nshort\n...\n</persisted-output>");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLongFailureComesWithItsWholeOutput(boolean withMod) throws Exception {
        String error = "Exit code 3\n" + Client.cut(LOG.substring(0, 30_000));
        rig.read(rig.event(withMod ? "ModStatus" : "Stop"));
        rig.read(rig.bash("PreToolUse").with("transcript_path", "/projects/-shop/s.jsonl"));
        Path tasks = root.resolve("claude-" + Files.getAttribute(root, "unix:uid") + "/-shop/s/tasks");
        Files.writeString(Files.createDirectories(tasks).resolve("b1.output"), LOG);

        Hook hook = rig.read(rig.bash("PostToolUseFailure").with("error", error));
        hook = withMod ? rig.read(rig.relayed(error, true)) : hook;

        assertThat(Client.read(hook.output().part().whole())).isEqualTo(LOG);
        assertThat(hook.output().obstacle().isEmpty()).isEqualTo(withMod);
    }

    @Test
    void failingCommandsStayAsTheyAreIfTheUserSaysSo() throws Exception {
        rig.kcp.set("hooks.shorten_failures", "false");
        assertThat(rig.read(rig.relayed("Exit code 3\nlong", true)).output().obstacle())
                .contains("hooks.shorten_failures");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            "matcher": "Edit|Bash", "hooks": [{"type": "command", "command": "redact"}]  ; true
            "matcher": "^B.*", "hooks": [{"type": "http"}]                               ; true
            "hooks": [{"type": "command", "command": "redact"}]                          ; true
            "matcher": "Edit|Write", "hooks": [{"type": "command", "command": "format"}] ; false
            "hooks": [{"type": "command", "command": "log", "async": true}]              ; false
            "hooks": [{"type": "command", "command": "~/.kcp/bin/kcp hook"}]             ; false
            """)
    void withoutTheModASuccessIsNeitherCutNorRecordedBesideAHookThatMayReplaceIt(String group, boolean isRival)
            throws Exception {
        rig.write(".claude/settings.json", "{\"hooks\": {\"PostToolUse\": [{" + group + "}]}}");
        Hook hook = rig.read(rig.success(LOG));

        assertThat(hook.output().obstacle().contains("settings.json may replace it"))
                .isEqualTo(isRival);
        assertThat(List.of(
                        hook.output().text(),
                        ((PostToolUse) hook.event()).result().text()))
                .containsOnly(isRival ? "" : LOG);
    }

    @Test
    void aPluginsHookIsARivalWhileThePluginIsEnabled() throws Exception {
        rig.write("guard/hooks/hooks.json", "{\"hooks\": {\"PostToolUse\": [{\"hooks\": [{\"type\": \"command\"}]}]}}");
        rig.write(
                ".claude/plugins/installed_plugins.json",
                "{\"plugins\": {\"guard@team\": [{\"installPath\": \"~/guard\"}]}}");
        rig.write(".claude/settings.json", "{\"enabledPlugins\": {\"guard@team\": true}}");
        assertThat(rig.read(rig.success(LOG)).output().obstacle()).contains("guard/hooks/hooks.json");

        rig.write(".claude/settings.json", "{\"enabledPlugins\": {\"guard@team\": false}}");
        rig.variables.put("OTHER", "client");
        assertThat(rig.read(rig.success(LOG)).output().obstacle()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            --plugin-dir|all/my guard                     ; my guard/hooks/hooks.json
            --plugin-dir|quiet|--plugin-dir=all/my guard  ; my guard/hooks/hooks.json
            --plugin-dir|all/my|guard|-p                  ; my guard/hooks/hooks.json
            --plugin-dir|all                              ; my guard/hooks/hooks.json
            --plugin-dir|guard.zip                        ; --plugin-dir
            --plugin-url|https://plugins.example/a.zip    ; --plugin-url
            --plugin-dir|quiet|all                        ;
            """)
    void aPluginOnTheClientsCommandLineIsARivalIfItsHooksAreOrCannotBeRead(String words, String source)
            throws Exception {
        rig.write("all/my guard/hooks/hooks.json", "{\"hooks\": {\"PostToolUse\": [{\"hooks\": [{}]}]}}");
        rig.write("quiet/hooks/hooks.json", "{\"hooks\": {\"Stop\": [{\"hooks\": [{}]}]}}");
        Process client = new ProcessBuilder(("/bin/sh|-c|echo; read line|claude|" + words).split("\\|", -1)).start();
        try {
            assertThat(client.getInputStream().read()).isEqualTo('\n');
            rig.variables.putAll(
                    Map.of("KCP_CLIENT", Long.toString(client.pid()), "CLAUDE_PROJECT_DIR", rig.home.toString()));

            assertThat(rig.read(rig.success(LOG)).output().obstacle())
                    .matches(source == null ? "" : ".*" + source + " may replace it too");
        } finally {
            client.destroy();
        }
    }

    @Test
    void aSettingsFileThatCannotBeReadIsARivalAndHidesNoOther() throws Exception {
        rig.write(".claude/settings.json", "{\"hooks\":");
        Files.writeString(
                Files.createDirectory(rig.project.resolve(".claude")).resolve("settings.local.json"),
                "{\"hooks\": {\"PostToolUse\": [{\"matcher\": \"mcp__db__query\", \"hooks\": [{}]}]}}");

        assertThat(rig.read(rig.success(LOG)).output().obstacle()).contains("home/.claude/settings.json");
        assertThat(rig.read(rig.success(LOG).with("tool_name", "mcp__db__query").with("tool_response", LOG))
                        .output()
                        .obstacle())
                .contains("settings.local.json");
    }

    @ParameterizedTest
    @CsvSource({"2.1.119, false", "2.1.121, true", "2.2.0, true"})
    void nothingIsCutForAClientThatWouldIgnoreIt(String version, boolean cut) throws Exception {
        rig.variables.putAll(Map.of("CLAUDE_PLUGIN_ROOT", "/kcp", "KCP_CLIENT_VERSION", version));
        assertThat(rig.read(rig.success(LOG)).output().obstacle().isEmpty()).isEqualTo(cut);
    }

    @Test
    void aSavedOutputIsNotUsedBesideAHookThatSawOnlyItsStart() throws Exception {
        rig.write(".claude/settings.json", "{\"hooks\": {\"PostToolUse\": [{\"hooks\": [{\"type\": \"command\"}]}]}}");
        String preview = Client.preview(rig.write(".claude/projects/p/s/tool-results/a.txt", LOG), LOG);
        assertThat(rig.read(rig.relayed(preview, false)).output().part().whole())
                .isNull();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCallWhoseHookMissedTheDaemonEndsOnce(boolean resultCameFirst) throws Exception {
        rig.read(rig.event("ModStatus"));
        JsonValue arguments = rig.event("PostToolUse")
                .with("tool_name", "Bash")
                .with("tool_use_id", rig.success("").get("tool_use_id"))
                .with("tool_input", "{\"command\": \"make\"}")
                .with("tool_response", "{\"stdout\": \"key=abc\"}");
        Hook first = resultCameFirst ? rig.read(rig.relayed("key=[redacted]", false)) : null;
        Hook late = rig.agent
                .read(new HookInput(arguments, HookInput.Channel.LATE, rig.caller()))
                .orElseThrow();
        Hook mod = resultCameFirst ? first : rig.read(rig.relayed("key=[redacted]", false));

        assertThat((resultCameFirst ? late : mod).event()).isNull();
        assertThat(((PostToolUse) (resultCameFirst ? mod : late).event())
                        .result()
                        .text())
                .doesNotContain("abc");
    }

    @Test
    void nobodyIsAskedAfterTheModsLastPoll() throws Exception {
        rig.read(rig.event("ModVerdicts"));
        rig.read(rig.event("ModVerdicts").with("is_last", true));
        assertThat(rig.agent.permissions(rig.caller()).orElseThrow().refusing(ToolCall.shell("make all")))
                .isEmpty();
    }

    @Test
    void offHoldsForOneSessionUntilOn() throws Exception {
        assertThat(rig.reply(rig.event("ModCommand").with("args", " OFF "))
                        .get("text")
                        .text())
                .startsWith("Off for this session");

        for (JsonValue payload : List.of(
                rig.event("UserPromptSubmit"), rig.bash("PreToolUse"), rig.success(LOG), rig.relayed(LOG, false))) {
            assertThat(rig.read(payload).event()).isNull();
        }
        assertThat(rig.reply(rig.event("ModStatus")).get("line").text()).contains("off");
        assertThat(rig.read(rig.relayed(LOG, false).with("session_id", "other")).event())
                .isNotNull();

        assertThat(rig.read(rig.event("ModCommand").with("args", "on")).event()).isInstanceOf(Rewind.class);
        assertThat(rig.read(rig.relayed(LOG, false)).event()).isNotNull();
    }

    @Test
    void aNoteStaysOneArgumentAfterItsOption() throws Exception {
        for (var typed : Map.of(
                        "remember", List.of("remember"),
                        "remember --force is never used", List.of("remember", "--", "--force is never used"),
                        "remember --forget m1", List.of("remember", "--forget", "m1"),
                        "remember --replace=m1 use  --list",
                                List.of("remember", "--replace", "m1", "--", "use  --list"))
                .entrySet()) {
            assertThat(rig.reply(rig.event("ModCommand").with("args", typed.getKey()))
                            .get("run")
                            .items())
                    .map(JsonValue::text)
                    .isEqualTo(typed.getValue());
        }
    }

    @Test
    void theWordsOfASearchStayOneArgumentAndASettingHidesTheLine() throws Exception {
        assertThat(rig.reply(rig.event("ModCommand").with("args", "search --json; $(x)"))
                        .get("run")
                        .items())
                .map(JsonValue::text)
                .endsWith("--", "--json; $(x)");
        assertThat(rig.reply(rig.event("ModCommand").with("args", "uninstall"))
                        .get("text")
                        .text())
                .startsWith("There is no /kcp uninstall");

        assertThat(rig.reply(rig.event("ModStatus")).get("fault_line").text()).contains("not working");
        rig.kcp.set("hooks.status_line", "false");
        assertThat(rig.reply(rig.event("ModStatus")).get("fault_line").text()).isEmpty();
    }

    @Test
    void aSenderWithoutTheTokenCannotPlayTheMod() throws Exception {
        rig.agent.read(
                new HookInput(rig.event("ModCommand").with("args", "off"), HookInput.Channel.UNTRUSTED, rig.caller()));
        assertThat(rig.read(rig.success(LOG)).event()).isNotNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            {"decision": "deny", "rule": "Bash(make:*)"}       ; Bash(make:*) in Claude Code's rules
            {"decision": "deny", "reason": "Plan mode is on."} ; Bash in Claude Code's rules (Plan mode is on.)
            {"decision": "ask", "rule": "Bash(make all)"}      ; Bash(make all) in Claude Code's rules
            {"decision": "ask", "setting": "blockReads"}       ; Bash in Claude Code's rules (blockReads)
            {"decision": "ask", "rule": "Bash"}                ;
            {"decision": "ask"}                                ;
            {"decision": "allow", "rule": "Bash(make:*)"}      ;
            """)
    void aToolGetsTheClientsVerdictWhileTheModPolls(String verdict, String refusal) throws Exception {
        Permissions rules = rig.agent.permissions(rig.caller()).orElseThrow();
        assertThat(rules.refusing(ToolCall.shell("make all")))
                .as("nobody to ask")
                .isEmpty();
        JsonValue poll = rig.event("ModVerdicts").with("wait", true);
        List<JsonValue> questions = rig.reply(poll).get("questions").items();

        var answer = CompletableFuture.supplyAsync(() -> rules.refusing(ToolCall.shell("make all")));
        while (questions.isEmpty() && !answer.isDone()) {
            questions = rig.reply(poll).get("questions").items();
        }
        JsonValue question = questions.getFirst();
        rig.reply(poll.with(
                "answers",
                List.of(rig.kcp
                        .json()
                        .parse(verdict)
                        .with("id", question.get("id"))
                        .fields())));

        assertThat(question.without("id").fields())
                .isEqualTo(Map.of("tool", "Bash", "input", Map.of("command", "make all")));
        assertThat(answer.get().map(Permissions.Rule::toString).orElse(null)).isEqualTo(refusal);
    }

    private static String replaced(Hook hook) {
        return hook.replier()
                .reply(new Hook.Answer("short", "", ""))
                .get("text")
                .text();
    }
}
