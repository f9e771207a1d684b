package dev.kcp.e2e;

import static dev.kcp.e2e.Builds.assertCutOnce;
import static dev.kcp.e2e.Builds.assertFailedShort;
import static dev.kcp.e2e.Steps.bash;
import static dev.kcp.e2e.Steps.kcp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.e2e.Played.Received;
import dev.kcp.harness.Sandbox;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Without its daemon or its child, kcp passes results through, and then recovers. */
@Tag("e2e")
class RecoveryClientIT {
    /** A hook does not wait long for a start. This call does, and starts nothing itself. */
    private static final String AWAIT_DAEMON = "until kcp daemon status >/dev/null 2>&1; do sleep 0.2; done";

    @RegisterExtension
    final Installed installed = new Installed();

    @Test
    void aSessionStartsTheDaemonAndStartsItAgainWhenItIsKilled() throws Exception {
        installed.box().kcp("daemon", "stop").ok();
        String kill = "kill -9 $(cat ~/.kcp/run/daemon.lock) && echo killed";
        List<Received> results = installed
                .claude()
                .play(
                        bash(AWAIT_DAEMON),
                        bash("./build.sh 0"),
                        bash(kill + "; exit 7"),
                        bash("echo meanwhile"),
                        bash(AWAIT_DAEMON),
                        bash("./build.sh 3"))
                .results();

        assertCutOnce(results.get(1).text());
        assertThat(results.get(2)).isEqualTo(new Received("Exit code 7\nkilled", true));
        assertThat(results.get(3)).isEqualTo(new Received("meanwhile", false));
        assertFailedShort(results.get(5), 3);
    }

    @Test
    void aSessionGoesOnWhileTheDaemonIsStartingAndIsServedOnceItIsUp() throws Exception {
        Sandbox box = installed.box();
        box.kcp("daemon", "stop").ok();
        // A daemon that is starting has its lock, and no socket yet.
        Process starting = box.builder(List.of(
                        "python3",
                        "-c",
                        """
                import fcntl, signal, sys
                lock = open(sys.argv[1], "a")
                fcntl.lockf(lock, fcntl.LOCK_EX)
                print(flush=True)
                signal.pause()""",
                        box.kcpHome().resolve("run/daemon.lock").toString()))
                .start();
        try {
            assertThat(starting.getInputStream().read()).isEqualTo('\n');
            Played played = installed
                    .claude()
                    .play(
                            bash("./check.sh"),
                            bash("kill " + starting.pid()),
                            bash(AWAIT_DAEMON),
                            bash("./build.sh 3"),
                            kcp("kcp_hint", Map.of("command", "git log")));

            assertThat(played.texts().getFirst()).isEqualTo(Builds.CHECK);
            assertFailedShort(played.results().get(3), 3);
            assertThat(played.texts().getLast()).as("kcp's tools are there too").startsWith("[kcp] git log: ");
        } finally {
            starting.destroy();
        }
    }

    @Test
    void aChildThatIsKilledIsReplaced() throws Exception {
        String child = "$(pgrep -P $PPID -f 'hook --[p]ersistent')";
        List<Received> results = installed
                .claude()
                .play(
                        bash("true"),
                        bash("kill -9 " + child + " && echo killed"),
                        bash("./build.sh 3"),
                        bash("echo " + child))
                .results();

        assertThat(results.get(1)).isEqualTo(new Received("killed", false));
        assertFailedShort(results.get(2), 3);
        assertThat(results.get(3).text()).as("the one new child").matches("\\d+");
    }

    @Test
    void aFailureKeepsItsErrorAfterASessionStartThatMissedTheDaemon() throws Exception {
        Sandbox box = installed.box();
        long daemon = box.daemon().pid();
        box.run(new byte[0], List.of("kill", "-STOP", Long.toString(daemon))).ok();
        try {
            // The hooks of one event run side by side, and kcp's has given up by then.
            Played played = installed
                    .claude()
                    .hook("SessionStart", "", "sleep 4; kill -CONT " + daemon)
                    .play(bash(AWAIT_DAEMON), bash("./build.sh 3"));
            assertFailedShort(played.results().getLast(), 3);
        } finally {
            box.run(new byte[0], List.of("kill", "-CONT", Long.toString(daemon)));
        }
    }
}
