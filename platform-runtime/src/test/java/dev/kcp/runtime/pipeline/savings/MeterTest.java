package dev.kcp.runtime.pipeline.savings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.Session;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.plugin.Agents;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.project.Checkouts;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeterTest {
    private static final Session SESSION = new Session("s", null, Path.of("/shop"), null);
    private static final Duration PAUSE = Duration.ofSeconds(2);

    @TempDir
    Path root;

    private Instant now = Instant.parse("2026-03-01T12:00:00Z");
    private int flushes;
    private ConfigFile config;
    private Stores stores;
    private Meter meter;

    @BeforeEach
    void open() {
        config = new ConfigFile(root.resolve("config.yaml"));
        stores = new Stores(root.resolve("data"), () -> now, _ -> {});
        var policy =
                new StoragePolicy(stores.forgotten(), config::refresh, new Checkouts(stores, root, List::of), root);
        meter = new Meter(
                stores, policy, () -> now, () -> Plugins.NONE, new Agents(() -> Plugins.NONE, List::of), () -> "");
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void theSavingIsNetOfWhatWasAddedAndReadBack() {
        meter.add(cut(100, 10));
        meter.add(Effect.of(SESSION, "shell").withResult(words(50), null));
        meter.add(Effect.of(SESSION, "").adding(words(5).text()));
        meter.add(Effect.of(SESSION, "kcp_show").readingBack(words(20)));

        TokenReport report = meter.report(1);

        assertThat(List.of(report.baseline(), report.removed(), report.added(), report.readBack(), report.netSaved()))
                .containsExactly(150L, 90L, 5L, 20L, 65L);
        assertThat(report.byTool())
                .map(TokenReport.Part::name)
                .containsExactly("shell", "kcp_show", "(session starts)");
        assertThat(report.sessionShare())
                .as("no agent knows the session's size")
                .isNull();
    }

    @Test
    void onlyACommandOfSomeSizeIsSaidToNeedAFilter() {
        var command = new CommandCatalog.Entry("report.sh", false);
        LongFunction<String> text = tokens -> TokenReport.of(
                        List.of(new Usage("s", "shell", command, UsageCounters.Counts.result(false, tokens, tokens))),
                        new WholeSessions(0, 0))
                .describe(Plugins.NONE);

        assertThat(text.apply(49)).contains("counted once", "report.sh").doesNotContain("without a filter");
        assertThat(text.apply(1_000)).contains("without a filter");
    }

    @Test
    void aFoldIsCountedAtOnceAndOnlyOnce() {
        meter.add(Effect.of(SESSION, "shell").withResult(words(100), null));
        meter.add(Effect.of(SESSION, "shell").freeing(words(80)));
        meter.add(Effect.of(SESSION, "").marking(List.of(Change.of(Change.Kind.FOLDED, 0))));
        assertThat(meter.folds("s")).isOne();

        assertThat(meter.report(1).removed()).isEqualTo(80);
        assertThat(meter.folds("s")).isOne();
        assertThat(meter.folds("other")).isZero();
    }

    @Test
    void aPreviewSavesWhatAClientCouldHaveShownAndOtherRepliesSaveNothing() {
        meter.add(Effect.of(SESSION, "search").withReply(words(500), IntStream.empty()));
        meter.add(Effect.of(SESSION, "run").withReply(words(20), IntStream.of(5)));
        assertThat(meter.report(1).netSaved()).isZero();

        meter.add(Effect.of(SESSION, "run").withReply(words(1_000), IntStream.of(2_000_000)));
        assertThat(stores.usage().ofSession("s").net()).isEqualTo(30_000 - 5_000);

        meter.add(Effect.of(new Session("batch", null, root, null), "run")
                .withReply(words(1_000), IntStream.of(2_200, 10_000, 29_000)));
        assertThat(stores.usage().ofSession("batch").net()).isEqualTo(41_200 - 5_000);
    }

    @Test
    void charactersAreCountedAtOnceAndAFewTokensAfterTenMinutes() {
        meter.add(cut(100, 10));
        assertThat(stores.usage().bySession(1).get("s").net())
                .isEqualTo(words(90).chars());

        tick(Duration.ofMinutes(9));
        assertThat(flushes).isZero();
        tick(Duration.ofMinutes(2));
        assertThat(flushes).isOne();
        tick(Duration.ofMinutes(11));
        assertThat(flushes).as("nothing is counted twice").isOne();
        assertThat(meter.report(1).netSaved()).isEqualTo(90);
    }

    @Test
    void aSmallBatchWaitsForAPauseAndAFullOneDoesNot() {
        addCuts(100);
        tick(Duration.ZERO);
        assertThat(flushes).isZero();
        tick(PAUSE);
        assertThat(flushes).isOne();

        addCuts(1_000);
        tick(Duration.ZERO);
        assertThat(flushes).isEqualTo(2);
    }

    @Test
    void tokensBelongToTheDayOfTheirCallByUtc() {
        meter.add(cut(100, 10));
        now = now.plus(Duration.ofHours(13));
        meter.add(cut(30, 10));

        assertThat(meter.report(1).netSaved()).isEqualTo(20);
        assertThat(meter.report(2).netSaved()).isEqualTo(110);
    }

    @Test
    void aProjectThatIsExcludedWhileItsTokensWaitLeavesNone() throws IOException {
        meter.add(cut(100, 10));
        Files.writeString(root.resolve("config.yaml"), "privacy:\n  exclude: [/shop]\n");

        assertThat(meter.report(1).byTool()).isEmpty();
    }

    @Test
    void aBatchThatCannotBeWrittenIsTriedAgainAfterAMinute() throws IOException {
        addCuts(100);
        // Nothing is stored while a mistake hides the exclusions.
        Files.writeString(root.resolve("config.yaml"), "privacy:\n\texclude: []\n");
        assertThatThrownBy(() -> tick(PAUSE)).isInstanceOf(StorageException.class);
        Files.delete(root.resolve("config.yaml"));

        tick(Duration.ofSeconds(59));
        assertThat(flushes).isZero();
        tick(PAUSE);
        assertThat(flushes).isOne();
        assertThat(meter.report(1).netSaved()).isEqualTo(100 * 790);
    }

    /** Lets time pass, and runs the meter's job. */
    private void tick(Duration time) {
        now = now.plus(time);
        meter.flushIfDue((_, _) -> flushes++);
    }

    /** Each has some 4,000 characters to count. */
    private void addCuts(int count) {
        Collections.nCopies(count, cut(800, 10)).forEach(meter::add);
    }

    private static Effect cut(int before, int after) {
        return Effect.of(SESSION, "shell").withResult(words(before), words(after));
    }

    /** Each word is one token. */
    private static Sample words(int count) {
        return Sample.of(" word".repeat(count));
    }
}
