package dev.kcp.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PreCompact;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.Stop;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What every stage must do. A test class extends it, starts its plugin and names some events. The suite sends those and
 * odd ones of its own, also from several sessions at once, outside a session and in a replay.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class StageContract {
    private static final Map<String, String> ODD_TEXTS = Map.of(
            "a blank line", "\n",
            "one character", "x",
            "Windows line ends", "\uFEFFstep 1\r\nerror: no\r\n".repeat(500),
            "colours and a progress bar", "\r\033[32m 42%\033[0m".repeat(2_000),
            "binary data", "\0\1\uFFFD\uD83D \uD83D\uDE00\n".repeat(2_000),
            "signs that patterns and formats act on", "$1 \\ %s {0} ( [ * ' \"\n".repeat(500),
            "one long line", "word ".repeat(100_000),
            "many lines", "line\n".repeat(100_000));

    /** For subclasses. */
    protected StageContract() {}

    /** A new context, with the plugin started and set up. The suite closes it. */
    protected abstract FakeContext start();

    /** Events that the stages act on, made from {@code events}, in the order of a session. */
    protected abstract List<HookEvent> samples(Events events);

    /** Whether each line that is shown must be the output's own, or have {@code [kcp: ...]} in it. A stage that rewrites lines says no. */
    protected boolean keepsLinesVerbatim() {
        return true;
    }

    @Test
    void theConfigCanNameEachStageAndItsThreshold() {
        try (FakeContext kcp = start()) {
            List<Stage<?>> stages = kcp.stages().all();
            assertThat(stages).as("the plugin's stages").isNotEmpty();
            assertThat(stages.stream()
                            .map(stage -> stage.name() + " of " + stage.event().getSimpleName()))
                    .doesNotHaveDuplicates();
            for (Stage<?> stage : stages) {
                assertThat(stage.name()).as("a name for pipeline.swap").matches("[^\\s=,]+");
                Setting<Integer> threshold = stage.threshold();
                assertThat(threshold == null || kcp.settings().declares(threshold))
                        .as("the threshold of %s is among the plugin's settings()", stage.name())
                        .isTrue();
            }
        }
    }

    @Test
    void eachSampleReachesAStageAndGetsAnAnswerThatKcpAccepts() {
        try (FakeContext kcp = start()) {
            List<HookEvent> samples = samples(kcp.events());
            assertThat(samples).as("the samples").isNotEmpty();
            for (HookEvent sample : samples) {
                assertThat(kcp.stages().all())
                        .as("a stage for sample %d", samples.indexOf(sample) + 1)
                        .anyMatch(stage -> kcp.stages().reaches(sample, stage));
                kcp.raise(sample);
            }
            kcp.runJobs();
        }
    }

    @Test
    void aShownLineIsTheOutputsOwnOrMarked() {
        try (FakeContext kcp = start()) {
            for (HookEvent sample : samples(kcp.events())) {
                if (kcp.stages().run(sample).event() instanceof ToolOutput shown && keepsLinesVerbatim()) {
                    Set<String> own = plainLines(shown.original()).collect(Collectors.toSet());
                    assertThat(plainLines(shown.text())
                                    .filter(line -> !line.isEmpty() && !own.contains(line) && !line.contains("[kcp: ")))
                            .as("lines that the output does not have, and that lack [kcp: ...]")
                            .isEmpty();
                }
            }
        }
    }

    @Test
    void oddInputIsNoFault() {
        try (FakeContext kcp = start()) {
            Events events = kcp.events();
            var calls = new ArrayList<>(List.of(
                    Events.bash("make"),
                    Events.bash(""),
                    Events.call("Bash", Map.of()),
                    Events.call("Read", Map.of("file_path", "/project/a.txt")),
                    Events.call("mcp__some__tool", Map.of("command", 1))));
            outputs(events).map(ToolOutput::call).limit(3).forEach(calls::add);
            ODD_TEXTS.forEach((what, text) -> {
                for (ToolCall like : calls) {
                    assertThatCode(() -> session(events, like, text).forEach(kcp::raise))
                            .as("%s from %s %s", what, like.tool(), like.input())
                            .doesNotThrowAnyException();
                }
            });
            kcp.runJobs();
        }
    }

    @Test
    void sessionsThatRunAtOnceAreShownWhatEachWouldBeAlone() {
        try (FakeContext inTurn = start();
                FakeContext together = start()) {
            List<List<String>> expected = IntStream.range(0, AtOnce.THREADS)
                    .mapToObj(n -> shown(inTurn, "session-" + n))
                    .toList();
            assertThat(AtOnce.run(n -> shown(together, "session-" + n))).isEqualTo(expected);
        }
    }

    @Test
    void outsideASessionNothingIsLearnt() {
        try (FakeContext kcp = start()) {
            List<String> first = outputs(in(kcp, "")).map(kcp::shape).toList();
            assertThat(outputs(in(kcp, "")).map(kcp::shape))
                    .as("the same output again")
                    .isEqualTo(first);
        }
    }

    @Test
    void aReplayStoresNothing() {
        try (FakeContext kcp = start()) {
            kcp.runJobs();
            long before = kcp.archive().writes();
            samples(in(kcp, Session.REPLAY + "session-1")).forEach(kcp::raise);
            kcp.runJobs();
            assertThat(kcp.archive().writes() - before)
                    .as("rows, documents and files written where session.isReplay()")
                    .isZero();
        }
    }

    /** Every kind of event, with a call like this one that succeeds and one that fails. */
    private static List<HookEvent> session(Events events, ToolCall like, String text) {
        var all = new ArrayList<HookEvent>(List.of(events.start("startup"), events.prompt(text)));
        for (int exitCode : List.of(0, 1)) {
            ToolCall call = Events.call(like.tool(), like.input());
            all.add(events.before(call));
            all.add(events.output(call, text, like.tool().equals("Bash") ? exitCode : 0));
            all.add(events.after(call, text, exitCode));
        }
        Session session = events.session();
        all.addAll(List.of(new PreCompact(session), new Stop(session), new SessionEnd(session)));
        return all;
    }

    private List<String> shown(FakeContext kcp, String sessionId) {
        var texts = new ArrayList<String>();
        for (HookEvent sample : samples(in(kcp, sessionId))) {
            if (kcp.stages().run(sample).event() instanceof ToolOutput output) {
                texts.add(output.text());
            }
        }
        return texts;
    }

    private Stream<ToolOutput> outputs(Events events) {
        return samples(events).stream().filter(ToolOutput.class::isInstance).map(ToolOutput.class::cast);
    }

    private static Events in(FakeContext kcp, String sessionId) {
        return kcp.events()
                .in(new Session(sessionId, null, kcp.events().session().folder(), null));
    }

    private static Stream<String> plainLines(String text) {
        return text.replaceAll("\\e\\[[0-9;]*m", "").lines().map(String::strip);
    }
}
