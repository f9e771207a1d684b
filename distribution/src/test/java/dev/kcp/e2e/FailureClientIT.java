package dev.kcp.e2e;

import static dev.kcp.e2e.Builds.assertCutOnce;
import static dev.kcp.e2e.Builds.assertFailedShort;
import static dev.kcp.e2e.Steps.bash;
import static dev.kcp.e2e.Steps.say;
import static dev.kcp.e2e.Steps.subagent;
import static dev.kcp.e2e.Steps.together;
import static dev.kcp.e2e.Steps.user;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.e2e.Played.Received;
import dev.kcp.harness.Payloads;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A failure whose error comes after all that the client reads arrives short, with that error. */
@Tag("e2e")
class FailureClientIT {
    @RegisterExtension
    final Installed installed = new Installed();

    @Test
    void theErrorArrivesAlsoInASubagentAndAfterClear() throws Exception {
        List<Received> results = installed
                .claude()
                .play(
                        bash("echo \"it's on\" && ./build.sh 3"),
                        subagent(bash("./build.sh 4")),
                        say("Done."),
                        user("/clear"),
                        user("Again."),
                        bash("./build.sh 5"))
                .results();

        assertFailedShort(results.get(0), 3);
        assertFailedShort(results.get(2), 4);
        assertFailedShort(results.get(3), 5);
        assertThat(installed
                        .box()
                        .kcp("show", Payloads.idIn(results.get(2).text()))
                        .ok())
                .isEqualTo(Builds.FAILURE);
        assertThat(installed.box().kcp("events", "search", "build.sh 4").ok()).contains("exit 4");
    }

    @Test
    void callsThatRunAtOnceEachGetTheirOwnError() throws Exception {
        Played played = installed
                .claude()
                .play(together(
                        bash("seq 1 20000; sleep 1; ls lost-first"),
                        bash("seq 2 20000"),
                        bash("seq 3 20000; sleep 1; ls lost-second")));

        assertThat(played.results()).map(Received::isError).containsExactly(true, false, true);
        assertThat(played.texts())
                .allSatisfy(
                        text -> assertThat(text).containsOnlyOnce("kcp show").hasSizeLessThan(2_000));
        assertThat(played.texts().get(0)).contains("'lost-first'").doesNotContain("lost-second");
        assertThat(played.texts().get(2)).contains("'lost-second'").doesNotContain("lost-first");
    }

    @Test
    void theErrorArrivesUnderTheSandbox() throws Exception {
        List<Received> results = installed
                .claude()
                .setting("sandbox.enabled", true)
                .setting("sandbox.failIfUnavailable", true)
                // A container lets no new /proc be mounted.
                .setting("sandbox.enableWeakerNestedSandbox", true)
                .play(bash("touch ~/outside"), bash("./build.sh 3"), bash("./build.sh 0"))
                .results();

        assertThat(results.get(0).text()).as("the sandbox is on").contains("Read-only file system");
        assertFailedShort(results.get(1), 3);
        assertCutOnce(results.get(2).text());
    }

    @Test
    void theErrorArrivesUnderZshAndAnotherPluginsTrapSurvives() throws Exception {
        List<Received> results = installed
                .claude()
                .variable("SHELL", "/bin/zsh")
                .hook("SessionStart", "", "echo \"trap 'echo \\$? >> trapped' EXIT\" >> \"$CLAUDE_ENV_FILE\"")
                .play(bash("echo ${ZSH_VERSION:+zsh}"), bash("./build.sh 3"))
                .results();

        assertThat(results.get(0).text()).isEqualTo("zsh");
        assertFailedShort(results.get(1), 3);
        assertThat(installed.box().project.resolve("trapped")).hasContent("0\n3");
    }

    @Test
    void theErrorArrivesBesideAHookThatRewritesOrAllowsTheCommand() throws Exception {
        Builds.script(installed.box(), "rewrite.sh", """
                allow='"permissionDecision": "allow"'
                case $(cat) in
                    *'build.sh 3'*) answer='"updatedInput": {"command": "env ./build.sh 6"}' ;;
                    *'build.sh 4'*) answer=$allow', "updatedInput": {"command": "sh build.sh 7"}' ;;
                    *) answer=$allow ;;
                esac
                echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", '"$answer}}\"""");
        Claude claude =
                new Claude(installed.box()).allow("Bash(env ./build.sh:*)").hook("PreToolUse", "Bash", "./rewrite.sh");
        ObjectNode[] steps = {bash("./build.sh 3"), bash("./build.sh 4"), bash("./build.sh 5"), bash("./check.sh")};

        for (Played played :
                List.of(claude.play(steps), claude.inAnOrganisation().play(steps))) {
            assertFailedShort(played.results().get(0), 6);
            assertFailedShort(played.results().get(1), 7);
            assertFailedShort(played.results().get(2), 5);
            assertCutOnce(played.texts().get(3));
        }
    }

    @Test
    void theErrorArrivesWherePermissionsAreBypassed() throws Exception {
        Played played = new Claude(installed.box())
                .bypassingPermissions()
                .play(bash("./build.sh 3"), subagent(bash("./check.sh")));

        assertFailedShort(played.results().get(0), 3);
        assertCutOnce(played.texts().get(2));
    }

    @Test
    void theErrorArrivesWhereAnOrganisationKeepsEventsFromModsAlsoAfterClear() throws Exception {
        List<Received> results = installed
                .claude()
                .inAnOrganisation()
                .play(
                        bash("./build.sh 3"),
                        bash("./build.sh 0"),
                        say("Done."),
                        user("/clear"),
                        user("Again."),
                        bash("./build.sh 3"))
                .results();

        assertFailedShort(results.get(0), 3);
        assertCutOnce(results.get(1).text());
        assertThat(results.get(2)).isEqualTo(results.get(0));
    }
}
