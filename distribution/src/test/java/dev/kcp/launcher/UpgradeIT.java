package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.kcp.harness.AppCopy;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.client.DaemonLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Upgrades under live sessions. The other versions are copies of this build under other numbers. */
class UpgradeIT {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final int SESSIONS = 3;

    @RegisterExtension
    final Sandbox box = new Sandbox();

    private final AtomicBoolean working = new AtomicBoolean(true);
    private final Set<String> daemons = ConcurrentHashMap.newKeySet();

    @Test
    void busySessionsLoseNoCallAndMeetExactlyTwoDaemons() throws Exception {
        box.write("config.yaml", "hooks:\n  stage_deadline_ms: 3000\n");
        install("7.0.0").ok();
        box.installed("plugins", "list").ok();
        var calls = new ArrayList<String>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            var sessions = new ArrayList<Future<List<String>>>();
            try {
                for (int n = 0; n < SESSIONS; n++) {
                    String name = "session" + n;
                    sessions.add(threads.submit(() -> work(name)));
                }
                sessions.add(threads.submit(this::typeCommands));
                awaitAll(sessions, "7.0.0");
                install("8.0.0").ok();
                awaitAll(sessions, "8.0.0");
            } finally {
                working.set(false);
            }
            for (Future<List<String>> session : sessions) {
                calls.addAll(session.get());
            }
        }
        assertThat(Files.readAllLines(box.project.resolve("ran")))
                .as("each command ran once")
                .containsExactlyInAnyOrderElementsOf(calls);
        assertThat(daemons.stream().map(seen -> seen.split(" ", 2)[1]).distinct())
                .hasSize(2);
        Path faults = box.kcpHome().resolve("logs/faults.log");
        assertThat(Files.exists(faults) ? Files.readAllLines(faults) : List.of())
                .isEmpty();
    }

    @Test
    void aLongCallEndsInTheOldDaemonAndOldCopiesStayOnlyWhileTheyAreUsed() throws Exception {
        install("7.0.0").ok();
        try (var old = new LiveSession(box);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            Future<String> slow = threads.submit(() -> old.call(
                    "kcp_execute",
                    Map.of(
                            "command",
                            "touch begun; until [ -e go ]; do sleep 0.1; done; echo ripe",
                            "timeout_ms",
                            600_000)));
            try {
                await().atMost(TIMEOUT).until(() -> Files.exists(box.project.resolve("begun")));
                Result install = install("8.0.0");
                assertThat(install.ok()).contains("Installed kcp 8.0.0");
                assertThat(install.err()).contains("still at work on a call");
                assertThat(box.installed("daemon", "status").ok()).contains("kcp 7.0.0");
            } finally {
                Files.createFile(box.project.resolve("go"));
            }
            assertThat(slow.get()).contains("ripe", "exit code 0");
            DaemonLock lock = new DaemonLock(new Home(box.kcpHome()));
            await().atMost(TIMEOUT).until(() -> !lock.isHeld());
            assertThat(old.version()).as("the daemon that an old client starts").isEqualTo("8.0.0");

            install("9.0.0").ok();
            assertThat(copies()).containsExactly("7.0.0", "8.0.0", "9.0.0");
            letTimePass();
            await().atMost(TIMEOUT).untilAsserted(() -> assertThat(copies()).containsExactly("7.0.0", "9.0.0"));
            assertThat(old.version()).isEqualTo("9.0.0");
        }
        box.installed("install").ok();
        assertThat(copies()).containsExactly("9.0.0");
    }

    @Test
    void twoVersionsThatTakeTurnsShareOneDaemon() throws Exception {
        List<Path> versions = List.of(
                AppCopy.thin(box, "7.0.0").launcher(),
                AppCopy.thin(box, "8.0.0").launcher());
        var daemons = new ArrayList<Long>();

        for (int turn = 0; turn < 4; turn++) {
            box.run(versions.get(turn % 2), "stats").ok();
            daemons.add(box.run(versions.get(turn % 2), "daemon", "status", "--json")
                    .json()
                    .get("pid")
                    .asLong());
        }

        assertThat(daemons).containsOnly(daemons.getFirst());
    }

    @Test
    void aDaemonWhoseFolderIsDeletedLeavesAndOneOfAnotherBuildIsNotDisturbed() throws Exception {
        install("7.0.0").ok();
        AppCopy unpacked = AppCopy.whole(box, "8.0.0");
        box.run(unpacked.launcher(), "daemon", "start").ok();
        try (var session = new LiveSession(box)) {
            await().during(Duration.ofSeconds(3))
                    .atMost(TIMEOUT)
                    .until(() -> session.version().equals("8.0.0"));
            box.run(Path.of("rm"), "-r", unpacked.root().toString()).ok();
            await().atMost(TIMEOUT).until(() -> session.version().equals("7.0.0"));
        }
    }

    /** Calls hooks and tools without a pause, and returns the names of the commands that it had run. */
    private List<String> work(String name) throws IOException {
        var calls = new ArrayList<String>();
        try (var session = new LiveSession(box)) {
            while (working.get()) {
                String call = name + "-" + calls.size();
                String log = Payloads.build(900) + call + "\n";
                String cut = session.call("kcp_hook", Payloads.success(box.project, "./build.sh " + call, log));
                assertThat(session.call("kcp_show", Map.of("id", Payloads.idIn(cut), "grep", name)))
                        .contains(call);
                String before = session.version();
                String ran = session.call(
                        "kcp_execute",
                        Map.of("command", "echo " + call + " >>ran; sleep 0.2; cat \"$KCP_HOME\"/run/daemon.lock"));
                calls.add(call);
                String daemon = ran.lines().findFirst().orElseThrow();
                if (before.equals(session.version())) {
                    daemons.add(name + " " + before + " " + daemon);
                }
            }
        }
        return calls;
    }

    private List<String> typeCommands() throws Exception {
        var calls = new ArrayList<String>();
        while (working.get()) {
            String call = "typed-" + calls.size();
            box.installed("execute", "echo " + call + " >>ran; sleep 0.1").ok();
            calls.add(call);
        }
        return calls;
    }

    /** Returns when each session has had a command run by this version, and throws what ended one before that. */
    private void awaitAll(List<Future<List<String>>> sessions, String version) throws Exception {
        await().atMost(TIMEOUT)
                .until(() -> sessions.stream().anyMatch(Future::isDone)
                        || daemons.stream()
                                        .filter(seen -> seen.contains(version))
                                        .count()
                                >= SESSIONS);
        for (Future<List<String>> session : sessions) {
            if (session.isDone()) {
                session.get();
            }
        }
    }

    /** Dates the last upgrade long ago, and has a new daemon look at the old copies. */
    private void letTimePass() throws Exception {
        Files.getFileAttributeView(
                        box.kcpHome().resolve("current"), BasicFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
                .setTimes(FileTime.fromMillis(0), null, null);
        box.installed("daemon", "stop").ok();
        box.installed("daemon", "start").ok();
    }

    private List<String> copies() throws IOException {
        try (Stream<Path> folders = Files.list(box.kcpHome().resolve("versions"))) {
            return folders.map(folder -> folder.getFileName().toString().replaceFirst("-\\d+$", ""))
                    .sorted()
                    .toList();
        }
    }

    private Result install(String version) throws Exception {
        return box.run(AppCopy.thin(box, version).launcher(), "install");
    }
}
