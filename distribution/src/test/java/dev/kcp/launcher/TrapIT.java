package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The trap, in a shell that is started the way Claude Code starts one. */
class TrapIT {
    abstract static class InAShell {
        private static final String BUILD = "seq -f 'unit %g' 5000; echo 'error: no symbol' >&2";

        @RegisterExtension
        final Sandbox box = new Sandbox();

        private Path environmentFile;

        abstract String shell();

        @BeforeEach
        void startSession() throws Exception {
            environmentFile = box.root.resolve("environment.sh");
            box.environment.putAll(Map.of(
                    "KCP_HOME",
                    box.home.resolve("it's a $home").toString(),
                    "TMPDIR",
                    box.root.toString(),
                    "CLAUDE_ENV_FILE",
                    environmentFile.toString()));
            box.hook(Payloads.captured("SessionStart-startup"));
        }

        @Test
        void shortensAFailureKeepsItsExitCodeAndCountsTheSavingWhenItArrives() throws Exception {
            for (String options : List.of("", "set -eu; ", "PATH=/bin:/usr/bin HOME=/none; cd /; ", "set -x; ")) {
                String command = options + BUILD + "; (exit 3)";
                box.hook(Payloads.before(box.project, command));
                String shown = run(command, "tasks/a.output", 3);
                assertThat(shown)
                        .contains("error: no symbol")
                        .hasSizeLessThan(1_000)
                        .doesNotContain("__kcp");
                assertThat(box.kcp("show", Payloads.idIn(shown), "--grep", "unit 2500")
                                .ok())
                        .contains("unit 2500");
                box.hook(Payloads.failure(box.project, command, 3, shown));
            }
            assertThat(box.kcp("stats", "--json").json().get("removed_chars").asInt())
                    .isBetween(36_000, 40_000);
        }

        @Test
        void findsAHomeThatIsNamedLikeAWindowsPath() throws Exception {
            box.kcp("daemon", "stop").ok();
            Files.delete(environmentFile);
            box.environment.put(
                    "KCP_HOME", box.home.resolve("C:\\Users\\A b\\new\\.kcp").toString());
            box.hook(Payloads.captured("SessionStart-startup"));
            box.hook(Payloads.before(box.project, BUILD + "; false"));

            assertThat(run(BUILD + "; false", "tasks/a.output", 1)).contains("kcp show");
        }

        @Test
        void leavesAloneWhatItDoesNotRecognise() throws Exception {
            String command = BUILD + "; false";
            assertThat(run(command, "tasks/a.output", 1))
                    .as("no hook announced it")
                    .hasLineCount(5_001);
            ObjectNode background = Payloads.before(box.project, command);
            background.withObjectProperty("tool_input").put("run_in_background", true);
            box.hook(background);
            assertThat(run(command, "tasks/a.output", 1))
                    .as("in the background")
                    .hasLineCount(5_001);
            box.hook(Payloads.before(box.project, command));
            assertThat(run(command, "mine.log", 1)).as("another file").hasLineCount(5_001);
            box.kcp("config", "set", "hooks.shorten_failures", "false").ok();
            assertThat(run(command, "tasks/a.output", 1)).as("switched off").hasLineCount(5_001);

            Files.delete(environmentFile);
            box.hook(Payloads.captured("SessionStart-startup"));
            assertThat(environmentFile).doesNotExist();
        }

        private String run(String command, String outputName, int exitCode) throws Exception {
            Path output = box.root.resolve("claude-0/project/session/" + outputName);
            Files.createDirectories(output.getParent());
            Files.writeString(output, "");
            String script = Files.readString(environmentFile) + "eval '" + command.replace("'", "'\"'\"'")
                    + "' < /dev/null && pwd -P >| /dev/null";
            Process process = box.builder(List.of(shell(), "-c", script))
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()))
                    .redirectErrorStream(true)
                    .start();
            assertThat(process.waitFor()).isEqualTo(exitCode);
            return Files.readString(output);
        }
    }

    @Nested
    class InBash extends InAShell {
        @Override
        String shell() {
            return "bash";
        }
    }

    @Nested
    @Tag("e2e")
    class InZsh extends InAShell {
        @Override
        String shell() {
            return "zsh";
        }
    }
}
