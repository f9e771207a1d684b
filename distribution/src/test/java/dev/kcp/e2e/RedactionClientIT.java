package dev.kcp.e2e;

import static dev.kcp.e2e.Steps.bash;
import static dev.kcp.e2e.Steps.call;
import static dev.kcp.e2e.Steps.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.e2e.Installed.Counts;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What another hook or a team's stage takes out of a result stays out. */
@Tag("e2e")
class RedactionClientIT {
    /** No pattern of kcp's own would mask it. */
    private static final String SECRET = "wombat" + "plan";

    /** A slow hook answers after kcp's. A careless one leaves the path of the saved original in its answer. */
    private static final String REDACTOR = """
            import json, sys, time
            call = json.load(sys.stdin)
            command, response = call["tool_input"]["command"], call["tool_response"]
            time.sleep(0.5 if "slow" in command else 0)
            response["stdout"] = response["stdout"].replace("%s", "[redacted]")
            if "careless" not in command:
                response.pop("persistedOutputPath", None)
                response.pop("persistedOutputSize", None)
            json.dump({"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": response}}, sys.stdout)
            """.formatted(SECRET);

    @RegisterExtension
    final Installed installed = new Installed();

    @Test
    void whatASettingsHookRedactsReachesNeitherTheModelNorKcpsFiles() throws Exception {
        Claude claude = besideARedactor();
        Counts before = installed.counts();
        Played played = claude.play(bash("./leak.sh check quick"), bash("./leak.sh check slow"));

        assertThat(played.texts()).allSatisfy(text -> assertThat(text).contains("[ERROR] [redacted]", "kcp show"));
        long redacted = 2L * ("[ERROR] [redacted]\n" + Builds.CHECK).length();
        long received = played.texts().stream().mapToLong(String::length).sum();
        assertThat(installed.counts().since(before)).isEqualTo(new Counts(2, 2, redacted, redacted - received));
        assertThat(installed
                        .box()
                        .kcp("show", Payloads.idIn(played.texts().getFirst()))
                        .ok())
                .startsWith("[ERROR] [redacted]\n");
        assertKeptSecret(played);
    }

    @Test
    void anOriginalThatTheClientHasSavedIsNotReadOnceAHookHasRedactedIt() throws Exception {
        // The secret comes after the client's preview, so the saved file starts as the redacted text does.
        ObjectNode[] steps = {bash("./leak-late.sh"), bash("./leak-late.sh careless")};
        Played alone = besideARedactor().play(steps);
        Played managed = besideARedactor().inAnOrganisation().play(steps);

        assertThat(List.of(alone, managed)).allSatisfy(played -> {
            assertThat(played.texts().getFirst()).contains("[ERROR] [redacted]");
            assertThat(played.texts().getLast()).contains("<persisted-output>");
        });
        assertKeptSecret(alone, managed);
    }

    @Test
    void withoutModsASuccessIsNotCutBesideSuchAHookInTheSettings() throws Exception {
        assertNotCut(besideARedactor().withoutMods());
    }

    @Test
    void withoutModsASuccessIsNotCutBesideSuchAHookInAPluginsFolder() throws Exception {
        Path plugin = Mods.plugin(installed.box(), "redactor", """
                {"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "%s"}]}]}}""".formatted(redactor()));

        assertNotCut(installed.claude().withoutMods().args("--plugin-dir", plugin.toString()));
    }

    private void assertNotCut(Claude claude) throws Exception {
        Counts before = installed.counts();
        Played played = claude.play(bash("./leak.sh check quick"), bash("./leak.sh check slow"));

        assertThat(played.texts()).containsOnly("[ERROR] [redacted]\n" + Builds.CHECK);
        assertThat(installed.counts().since(before)).returns(0L, Counts::cuts).returns(0L, Counts::removed);
        assertKeptSecret(played);
    }

    @Test
    void aStageThatIsDroppedInGetsShortFailuresAndTheResultsOfEveryTool() throws Exception {
        Sandbox box = installed.box();
        Path jar = PluginJar.stage("redact", 50, """
                return output.text().contains("numbat")
                        ? Outcome.replace(output.text().replace("numbat", "[redacted]"))
                        : Outcome.none();""").modular("").build(box);
        Path notes = Files.writeString(box.project.resolve("notes.txt"), "first\nthe numbat\n");
        Played played = installed
                .claude()
                .allow("Grep")
                .args("--allowedTools", "Grep")
                .play(
                        bash("cp " + jar + " ~/.kcp/plugins/redact.jar && kcp plugins >/dev/null"),
                        bash("cat notes.txt"),
                        bash("cat notes.txt; exit 3"),
                        read(notes),
                        call("Grep", Map.of("pattern", "^the n", "path", notes.toString(), "output_mode", "content")),
                        bash("rm ~/.kcp/plugins/redact.jar"),
                        bash("cat notes.txt"));

        assertThat(played.texts().subList(1, 5))
                .allSatisfy(text -> assertThat(text)
                        .contains("the [redacted]", "[kcp: changed by a plugin")
                        .doesNotContain("numbat"));
        assertThat(played.results().get(2).isError()).isTrue();
        assertThat(played.texts().get(2)).startsWith("Exit code 3\n");
        assertThat(played.texts().get(3)).contains("2\tthe [redacted]");
        assertThat(played.texts().getLast()).isEqualTo("first\nthe numbat");
    }

    private Claude besideARedactor() throws IOException {
        return installed.claude().hook("PostToolUse", "Bash", redactor());
    }

    /** Writes the scripts that print the secret, and returns the command of the hook that redacts it. */
    private String redactor() throws IOException {
        Sandbox box = installed.box();
        Builds.script(box, "leak.sh", "echo '[ERROR] " + SECRET + "'; cat src/$1");
        Builds.script(box, "leak-late.sh", "cat src/check; echo; ./leak.sh 0");
        return "python3 " + Files.writeString(box.root.resolve("redact.py"), REDACTOR);
    }

    private void assertKeptSecret(Played... sessions) throws Exception {
        assertThat(List.of(sessions)).flatMap(Played::requests).noneMatch(request -> request.contains(SECRET));
        installed.box().kcp("scan").ok();
        Map<String, String> stored = Stored.under(installed.box().kcpHome());
        assertThat(stored.keySet())
                .filteredOn(place -> stored.get(place).contains(SECRET))
                .isEmpty();
    }
}
