package dev.kcp.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.plugin.GuardedStage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineTest {
    private static final Session SESSION = new Session("s", null, Path.of("/"), null);

    @TempDir
    Path folder;

    private final List<String> faults = new ArrayList<>();
    private Instant now = Instant.EPOCH;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                        | -abc
            pipeline.disabled: [B]    | -ac
            pipeline.order: [c, a]    | -cba
            pipeline.swap: [a=c]      | -cb
            pipeline.swap: [a=absent] | -abc
            """)
    void configReordersDisablesAndSwapsStages(String config, String result) throws IOException {
        assertThat(shape(pipeline(config, appending("c", 3), appending("a", 1), appending("b", 2))))
                .isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource({"'', -ab", "pipeline.swap: [a=s], -sb", "pipeline.swap: [absent=s], -ab", "pipeline.order: [s], -ab"})
    void aStandbyStageRunsOnlyInAnothersPlace(String config, String result) throws IOException {
        assertThat(shape(pipeline(
                        config,
                        appending("a", 1),
                        appending("b", 2),
                        of("test", says("s", "s").onlyWhenSwappedIn()))))
                .isEqualTo(result);
    }

    @Test
    void ofTwoPluginsStagesWithOneNameTheFirstRunsUnlessItIsOnStandby() throws IOException {
        GuardedStage<?> theirs = appending("a", 1);

        assertThat(shape(pipeline("", of("mine", says("A", "mine")), theirs))).isEqualTo("-mine");
        assertThat(shape(pipeline("", of("mine", says("a", "mine").onlyWhenSwappedIn()), theirs)))
                .isEqualTo("-a");
    }

    @Test
    void aStageThatNobodyHasIsAMistake() throws IOException {
        Pipeline pipeline = pipeline("", appending("a", 1));
        assertThat(pipeline.findMistake(RuntimeSettings.DISABLED_STAGES, List.of("a", "z"))
                        .orElseThrow())
                .contains("'z'");
        assertThat(pipeline.findMistake(RuntimeSettings.STAGE_SWAPS, List.of("a"))
                        .orElseThrow())
                .contains("old=new");
    }

    @Test
    void aStageThatThrowsOrBlanksTheOutputCostsOnlyItself() throws IOException {
        GuardedStage<?> throwing = stage("throws", 1, _ -> {
            throw new StackOverflowError("deep");
        });
        assertThat(shape(pipeline("", throwing, stage("blanks", 2, _ -> Outcome.replace(" ")), appending("a", 3))))
                .isEqualTo("-a");
        assertThat(faults).hasSize(2).first().isEqualTo("stage throws threw an error: deep");
    }

    @Test
    void aStageThatKeepsHangingIsRestedAndTriedAgainLater() throws IOException {
        GuardedStage<?> hanging = stage("hangs", 1, _ -> {
            new CountDownLatch(1).await();
            return Outcome.none();
        });
        Pipeline pipeline = pipeline("hooks.stage_deadline_ms: 400", hanging, appending("a", 2));
        assertThat(List.of(shape(pipeline), shape(pipeline), shape(pipeline))).containsOnly("-a");
        assertThat(faults).containsExactly("stage hangs took over 400 ms", "stage hangs took over 400 ms");
        now = now.plusSeconds(61);
        assertThat(hanging.isSuspended()).isFalse();
    }

    @Test
    void anErrorBetweenTwoStagesEndsTheCall() throws IOException {
        var second = new GuardedStage<>(
                new Stage<>("b", ToolOutput.class, 2, _ -> Outcome.none()),
                "test",
                getClass().getClassLoader(),
                () -> {
                    throw new OutOfMemoryError("made up");
                },
                faults::add);
        Pipeline pipeline = pipeline("", appending("a", 1), second);
        assertThatThrownBy(() -> shape(pipeline))
                .isInstanceOf(IllegalStateException.class)
                .hasRootCauseMessage("made up");
    }

    private String shape(Pipeline pipeline) {
        return pipeline.shape(
                new ToolOutput(SESSION, new ToolCall("", "Bash", Map.of()), "-", "-", 0, 1, Instant.EPOCH),
                Deadline.in(Duration.ofMinutes(1)),
                new StageLog());
    }

    private Pipeline pipeline(String config, GuardedStage<?>... stages) throws IOException {
        return new Pipeline(
                List.of(stages),
                new ConfigFile(Files.writeString(folder.resolve("config.yaml"), config)).refresh(),
                _ -> {});
    }

    private GuardedStage<?> appending(String name, int order) {
        return stage(name, order, output -> Outcome.replace(output.text() + name));
    }

    private GuardedStage<?> stage(String name, int order, Stage.Handler<ToolOutput> handler) {
        return of("test", new Stage<>(name, ToolOutput.class, order, handler));
    }

    private static Stage<ToolOutput> says(String name, String word) {
        return new Stage<>(name, ToolOutput.class, 9, output -> Outcome.replace(output.text() + word));
    }

    private GuardedStage<?> of(String pluginId, Stage<ToolOutput> stage) {
        return new GuardedStage<>(stage, pluginId, getClass().getClassLoader(), () -> now, faults::add);
    }
}
