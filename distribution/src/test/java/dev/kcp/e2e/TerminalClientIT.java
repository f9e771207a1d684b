package dev.kcp.e2e;

import static dev.kcp.e2e.Builds.assertCutOnce;
import static dev.kcp.e2e.Builds.assertFailedShort;
import static dev.kcp.e2e.Steps.bash;
import static dev.kcp.e2e.Steps.elsewhere;
import static dev.kcp.e2e.Steps.kcp;
import static dev.kcp.e2e.Steps.key;
import static dev.kcp.e2e.Steps.say;
import static dev.kcp.e2e.Steps.user;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the user sees and does in the interactive client. Each step waits for its screen, and fails if that never comes. */
@Tag("e2e")
class TerminalClientIT {
    private static final String SAVING = "kcp saved [\\d,]+ characters";

    @RegisterExtension
    final Installed installed = new Installed();

    @Test
    void theSlashCommandNeedsNoModelAndItsSwitchesHold() throws Exception {
        Builds.script(installed.box(), "report.sh", "echo the dunnart report; cat src/check");
        Played played = installed
                .claude()
                .inATerminal("(?s)Built.*" + SAVING)
                .play(
                        bash("./build.sh 3"),
                        bash("./report.sh"),
                        say("Built."),
                        user("/kcp", "Cut 2 of 2 results"),
                        user("/kcp search dunnart", "dunnart report"),
                        user("/kcp remember Quolls are shy", "by the user: .Quolls are shy"),
                        user("/kcp keep", "(?s)/kcp keep\\n.*report.sh"),
                        user("/kcp off", "kcp is off in this session"),
                        user("Check.", "Checked"),
                        bash("./check.sh"),
                        say("Checked."),
                        user("/kcp on", "(?s)On for this session.*" + SAVING),
                        user("Once more.", "Repeated"),
                        bash("./check.sh"),
                        bash("./report.sh"),
                        say("Repeated."),
                        user("/compact", "Compacted"));

        assertFailedShort(played.results().getFirst(), 3);
        assertCutOnce(played.texts().get(1));
        assertThat(played.texts().get(2)).as("while it is off").isEqualTo(Builds.CHECK);
        assertCutOnce(played.texts().get(3));
        assertThat(played.texts().get(4)).as("kept").isEqualTo("the dunnart report\n" + Builds.CHECK);
        assertThat(played.report().get("prompts"))
                .as("only three prompts reached the model")
                .hasSize(3);
        assertThat(played.requests()).noneMatch(request -> request.contains("Cut 2 of 2"));
        assertThat(played.screens()).allSatisfy(screen -> assertThat(screen).doesNotContain("{}", "hook error"));
    }

    @Test
    void afterARewindNothingIsAsBefore() throws Exception {
        ObjectNode head = bash("head -90 src/check");
        Played played = installed
                .claude()
                .inATerminal("Ready")
                .play(
                        say("Ready."),
                        user("Look.", "Looked"),
                        head,
                        say("Looked."),
                        user("/rewind", "Rewind"),
                        key("Up", "❯ Look"),
                        key("Enter", "Restore conversation"),
                        key("Enter", "(?s)^(?!.*(Looked|Restore))"),
                        user(" Again.", "Seen"),
                        head,
                        head,
                        say("Seen."));

        assertThat(played.requests().getLast()).as("rewound").doesNotContain("Looked.");
        assertThat(played.texts().subList(0, 2)).containsOnly(Payloads.build(90).strip());
        assertThat(played.texts().getLast()).as("without a rewind").contains("the same as");
    }

    @Test
    void theLineSaysWhenKcpIsNotWorkingAndASettingHidesIt() throws Exception {
        Path kcp = installed.box().kcpHome().resolve("bin/kcp");
        Path lock = installed.box().kcpHome().resolve("run/daemon.lock");
        try {
            Played played = installed
                    .claude()
                    .inATerminal("Ready")
                    .play(
                            say("Ready."),
                            // No daemon can start while a folder is in the place of its lock.
                            elsewhere("%1$s daemon stop && rm -f %2$s && mkdir %2$s".formatted(kcp, lock)),
                            user("Check.", "(?s)Checked.*kcp is not working"),
                            bash("./check.sh"),
                            say("Checked."),
                            elsewhere("rmdir %2$s && %1$s daemon start".formatted(kcp, lock)),
                            user("Build.", "(?s)Built.*" + SAVING),
                            bash("./build.sh 3"),
                            say("Built."),
                            elsewhere(kcp + " config set hooks.status_line false"),
                            user("Go on.", "(?s)^(?!.*kcp saved).*Finished"),
                            bash("./check.sh"),
                            say("Finished."));

            assertThat(played.screens().get(0)).as("before any saving").doesNotContain("kcp saved", "kcp is");
            assertThat(played.texts().get(0)).isEqualTo(Builds.CHECK);
            assertThat(played.screens().get(2)).doesNotContain("not working");
            assertCutOnce(played.texts().getLast());
        } finally {
            if (Files.isDirectory(lock)) {
                Files.delete(lock);
            }
            installed.box().kcp("config", "set", "hooks.status_line", "true").ok();
        }
    }
}
