package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.e2e.Claude;
import dev.kcp.e2e.Played;
import dev.kcp.e2e.Steps;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The time that kcp adds to a tool call in the real client. Sessions with and without kcp take turns and make the same calls,
 * so that a busy or a slow machine moves both. A figure is the median of the differences between such twin calls.
 */
final class ClientBench {
    /** Each call of a kind has its own command and its own output, so that none is a rerun. */
    private enum Kind {
        SMALL("small success", "echo unit %d", "unit"),
        CUT("success of 20,000 characters", "./build.sh %d 750 0", "kcp show"),
        FAILED("failure of 140,000 characters", "./build.sh %d 5000 3", Payloads.ERROR);

        final String label;
        final String command;
        final String expected;

        Kind(String label, String command, String expected) {
            this.label = label;
            this.command = command;
            this.expected = expected;
        }
    }

    /** A home, and the time in nanoseconds of each call that was made in it. */
    private record Arm(Sandbox box, Map<Kind, List<Long>> times) {
        Arm() {
            this(new Sandbox(), new EnumMap<>(Kind.class));
        }
    }

    private static final int ROUNDS = 12;
    private static final int CALLS_OF_A_KIND = 10;

    /** A session's first calls start its shell, and find kcp's processes cold. */
    private static final int UNTIMED_CALLS_OF_A_KIND = 2;

    private static final String BUILD = """
            #!/bin/sh
            seq -f "[INFO] compiling unit $1.%%g" "$2"
            [ "$3" = 0 ] || echo '%s'
            exit "$3"
            """.formatted(Payloads.ERROR);

    private ClientBench() {}

    /** Takes the number of rounds, or 0 for the usual number. One more warms the daemon up. */
    static void run(int rounds) throws Exception {
        var bare = new Arm();
        var own = new Arm();
        var arms = new ArrayList<>(List.of(bare, own));
        try {
            install(own, Sandbox.LAUNCHER);
            String other = System.getenv().getOrDefault("OTHER_KCP", "");
            if (!other.isEmpty()) {
                arms.add(new Arm());
                install(arms.getLast(), Path.of(other).toAbsolutePath());
            }
            for (int round = 0; round <= (rounds > 0 ? rounds : ROUNDS); round++) {
                for (int turn = 0; turn < arms.size(); turn++) {
                    Arm arm = arms.get((round + turn) % arms.size());
                    play(arm, round, !arm.equals(bare));
                }
            }
            for (Kind kind : Kind.values()) {
                print("Added to a call, " + kind.label, kind, own, bare, "no kcp");
                if (arms.size() > 2) {
                    print("  by OTHER_KCP", kind, arms.getLast(), bare, "no kcp");
                    print("  by this kcp, over OTHER_KCP", kind, own, arms.getLast(), "OTHER_KCP");
                }
            }
        } finally {
            arms.forEach(arm -> arm.box().close());
        }
    }

    private static void install(Arm arm, Path launcher) throws Exception {
        // A daemon that embeds the outputs would slow the sessions of the other homes too.
        arm.box().write("config.yaml", "embeddings:\n  enabled: false\n");
        arm.box().run(new byte[0], List.of(launcher.toString(), "install")).ok();
        arm.box()
                .run(new byte[0], List.of(arm.box().kcpHome().resolve("bin/kcp").toString(), "daemon", "start"))
                .ok();
    }

    private static void play(Arm arm, int round, boolean hasKcp) throws Exception {
        Files.setPosixFilePermissions(
                Files.writeString(arm.box().project.resolve("build.sh"), BUILD),
                PosixFilePermissions.fromString("rwx------"));
        Kind[] kinds = Kind.values();
        int untimed = UNTIMED_CALLS_OF_A_KIND * kinds.length;
        int calls = untimed + CALLS_OF_A_KIND * kinds.length;
        Played played = new Claude(arm.box())
                .allow("Bash")
                .play(IntStream.range(0, calls)
                        .mapToObj(n -> Steps.bash(kinds[n % kinds.length].command.formatted(round * calls + n)))
                        .toList());
        for (int n = untimed; round > 0 && n < calls; n++) {
            Kind kind = kinds[n % kinds.length];
            if (hasKcp) {
                assertThat(played.results().get(n).text()).contains(kind.expected);
            }
            double millis = played.report().at("/steps/" + n + "/wall_ms").asDouble();
            arm.times().computeIfAbsent(kind, _ -> new ArrayList<>()).add(Math.round(millis * 1e6));
        }
    }

    private static void print(String measure, Kind kind, Arm arm, Arm baseline, String baselineName) {
        var differences = new Samples();
        var without = new Samples();
        for (int n = 0; n < arm.times().get(kind).size(); n++) {
            without.add(baseline.times().get(kind).get(n));
            differences.add(
                    arm.times().get(kind).get(n) - baseline.times().get(kind).get(n));
        }
        new Row(measure, Row.time(differences.millis(0.5)), baselineName + ", " + Row.time(without.millis(0.5)), "", "")
                .print();
    }
}
