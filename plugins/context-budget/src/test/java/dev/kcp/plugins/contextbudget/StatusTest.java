package dev.kcp.plugins.contextbudget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatusTest {
    private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");
    private static final List<Source> SOURCES = List.of(
            source("/shop/src/Basket.java", 3_000, 4, 0),
            source("$ mvn test", 9_000, 2, 10),
            source("$ git log", 5_000, 1, 20),
            source("/shop/old.md", 1_000, 1, 60),
            source("$ pwd", 3, 1, 0));

    @Test
    void relevanceRisesWithRecencyAndUseAndFallsOnceStale() {
        assertThat(status(Map.of()).sources())
                .map(source -> source.name() + " " + source.relevance())
                .containsExactly("src/Basket.java 0.7", "$ mvn test 0.35", "$ git log 0.208", "old.md -0.018");
    }

    @Test
    void eachWeightAndTheThresholdAreTheUsers() {
        Status status = status(Map.of(
                Settings.RECENCY, 0.0, Settings.FREQUENCY, 1.0, Settings.STALENESS, 0.6, Settings.STALE_MINUTES, 5));
        assertThat(status.sources()).map(Status.Rated::relevance).containsExactly(1.0, 0.45, 0.1, -0.3);
        assertThat(status.toKeep()).map(Status.Rated::name).containsExactly("src/Basket.java");
    }

    @Test
    void eachLevelHasItsOwnContent() {
        Status status = status(Map.of());
        String totals =
                "[kcp context: 45% used, 90,000 of 200,000 tokens; 110,000 remain. 9 tool calls took about 18,003.]";
        String largest = "\nLargest: $ mvn test (9,000); $ git log (5,000); src/Basket.java (3,000)";
        String keep = "\nWorth keeping: src/Basket.java (3,000); $ mvn test (9,000)";
        assertThat(Alert.text(40, status)).isEqualTo(totals);
        assertThat(Alert.text(60, status)).isEqualTo(totals + largest);
        assertThat(Alert.text(70, status))
                .isEqualTo(totals + "\nStale, 1,000 tokens in 1 source: old.md (1,000, unused for 60 min)");
        assertThat(Alert.text(80, status))
                .isEqualTo(
                        totals + keep
                                + "\nCould be dropped, 6,000 tokens in 2 sources: old.md (1,000, unused for 60 min); $ git log (5,000)");
        assertThat(Alert.text(90, status)).isEqualTo(totals + largest + keep);
    }

    @Test
    void aLevelBeginsAtItsPercentage() {
        assertThat(IntStream.of(0, 39, 40, 59, 60, 70, 79, 80, 90, 100).map(Alert::levelAt))
                .containsExactly(0, 0, 40, 40, 60, 70, 70, 80, 90, 90);
    }

    private static Source source(String name, long tokens, long uses, int idleMinutes) {
        return new Source(name, tokens, uses, "/shop", NOW.minusSeconds(60L * idleMinutes));
    }

    private static Status status(Map<Setting<?>, Object> changed) {
        var gauge = new Gauge(0, 90_000, 0, 9, 18_003, 0, Instant.EPOCH);
        return Status.of(
                new Ledger.State(new Ledger.Key("s", ""), "/shop", "", NOW, gauge, "", SOURCES, List.of()),
                new Config() {
                    @Override
                    public <T> T get(Setting<T> setting) {
                        return changed.containsKey(setting)
                                ? setting.parse(List.of(String.valueOf(changed.get(setting))))
                                : setting.defaultValue();
                    }
                },
                NOW);
    }
}
