package dev.kcp.runtime.pipeline.savings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kcp.api.monitor.Bill;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.runtime.pipeline.savings.Change.Kind;
import dev.kcp.runtime.pipeline.savings.ContextPricer.Recorded;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Three characters make a token here, and four in a schema. */
class ContextPricerTest {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

    private final Played context = new Played(Recorded.WITH_KCP);

    @Test
    void aCutSavesAWriteAndThenAReadAtEachRequestUpToTheSummary() {
        context.request(10_000, 0);
        context.change(Kind.CUT, 3_000);
        context.request(11_000, 10_000);
        context.request(12_000, 11_000);
        context.request(13_000, 12_000);
        context.pricer.summary();
        context.request(10_500, 10_000);

        assertAmount(context.saved().cuts(), 3_000, 1_250 + 100 + 100);
        assertThat(context.bill().withoutKcp().tokens()).isEqualTo(56_500 + 3_000);
        assertThat(context.saved().net().tokenShare()).isEqualTo(3_000 / 59_500.0);
    }

    @Test
    void aFoldOfAWarmCacheIsALossInCostUntilItHasPaidForTheRewrite() {
        foldAfter(Duration.ofSeconds(10));

        assertAmount(context.saved().folds(), 20_000, 2_000);
        assertAmount(context.saved().rewrites(), 0, Math.round(-1.15 * 20_000));
        assertThat(context.bill().rest().cacheMisses().cost()).isZero();
        assertThat(BillText.describe(context.bill(), false))
                .matches("(?s)kcp saved 18.2% of the tokens sent, but added [\\d.]+% to the cost.*and 1 fold.*");

        Stream.generate(() -> 30_000).limit(11).forEach(size -> context.request(size, size));
        assertThat(context.saved().net().cost()).isEqualTo(12 * 2_000 - 23_000);
    }

    @Test
    void aFoldOfAColdCacheSavesAWriteAndTheMissIsNotItsFault() {
        foldAfter(Duration.ofMinutes(6));

        assertAmount(context.saved().net(), 20_000, 25_000);
        assertThat(context.bill().rest().cacheMisses().cost()).isEqualTo(23_000);
    }

    @Test
    void theCacheOfAnHourOutlastsThatPauseAndCostsMoreToWrite() {
        context.isHourly = true;
        foldAfter(Duration.ofMinutes(6));

        assertAmount(context.saved().rewrites(), 0, -38_000);
    }

    @Test
    void aFoldAfterWhichTheRequestIsNoSmallerSavesNothing() {
        context.request(50_000, 0);
        context.fold(60_000);
        context.request(50_000, 50_000);

        assertAmount(context.saved().net(), 0, 0);
    }

    @Test
    void aFoldInPlaceOfASummarySavesItsRequestOnceAndThenLosesWhatItLeavesMore() {
        foldInPlaceOfASummary();
        context.request(85_000, 85_000);

        // A summary would have left 35,000, and had 15,000 of them written to the cache.
        assertAmount(context.saved().folds(), 150_000 - 2 * 50_000, 15_000 + 20_000 + 17_250 - 2 * 5_000);
        assertAmount(context.saved().rewrites(), 0, Math.round(-1.15 * 65_000));

        Stream.generate(() -> 85_000).limit(10).forEach(size -> context.request(size, size));
        assertThat(context.saved().net().tokens()).isEqualTo(150_000 - 12 * 50_000);
    }

    @Test
    void aSummaryThatWasOnlyPutOffIsCharged() {
        foldInPlaceOfASummary();
        context.request(150_000, 85_000);
        context.pricer.summary();
        context.request(35_000, 20_000);

        assertThat(context.saved().folds().tokens()).isEqualTo(-2 * 50_000);
    }

    @Test
    void aSecondFoldInPlaceOfASummaryIsNotCreditedWhileTheFirstIsALoss() {
        foldInPlaceOfASummary();
        context.request(150_000, 85_000);
        context.fold(195_000);
        context.change(Kind.SUMMARY_AVOIDED, 0);
        context.request(85_000, 20_000);

        assertThat(context.saved().folds().tokens()).isEqualTo(150_000 - 3 * 50_000);
    }

    @Test
    void whereTheWindowWouldHaveBeenFullASummaryIsAssumed() {
        foldAfter(Duration.ofMinutes(6));
        context.request(130_000, 30_000);
        context.request(150_000, 130_000);

        assertThat(context.saved().folds().tokens()).isEqualTo(2 * 20_000 + 150_000 - (150_000 - 25_000));
    }

    @Test
    void noSummaryIsAssumedOfAClientThatGoesOnBeyondThatSize() {
        foldAfter(Duration.ofMinutes(6));
        context.request(170_000, 30_000);

        assertThat(context.saved().folds().tokens()).isEqualTo(20_000);
    }

    @Test
    void rowsKeepTheNameOfTheToolAndAReplaysReadBacksAreCalledSimulated() {
        context.request(10_000, 0);
        context.pricer.result("mcp__a_server_with_a_very_long_name__run_it", 300, 300);
        context.pricer.result("kcp_show", 300, 300);
        context.request(10_200, 10_000);

        assertThat(BillText.describe(context.bill(), false))
                .contains("Results of run_it (a_server", "Results of kcp_show");
        assertThat(BillText.describe(context.bill(), true))
                .contains("Simulated read-backs")
                .doesNotContain("kcp_show");
    }

    @Test
    void aRewindTakesBackTheCutsThatItDrops() {
        context.request(10_000, 0);
        context.change(Kind.CUT, 300);
        context.request(11_000, 10_000);
        context.change(Kind.CUT, 30_000);
        context.request(14_000, 11_000);
        context.change(Kind.REWOUND, 0);
        context.request(11_200, 11_000);

        assertThat(context.saved().cuts().tokens()).isEqualTo(3 * 100 + 10_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRewindThatDropsNothingTakesNothingBack(boolean isFolded) {
        context.request(10_000, 0);
        context.change(Kind.CUT, 3_000);
        context.request(50_000, 10_000);
        context.change(Kind.REWOUND, 0);
        if (isFolded) {
            context.fold(60_000);
        }
        context.request(isFolded ? 30_500 : 50_500, 10_000);

        assertThat(context.saved().cuts().tokens()).isEqualTo(2 * 1_000);
    }

    @Test
    void readingACutBackCostsMoreThanTheCutSaved() {
        context.request(10_000, 0);
        context.change(Kind.CUT, 3_000);
        context.request(10_100, 10_000);
        context.change(Kind.READ_BACK, 3_300);
        context.request(11_200, 10_100);

        assertThat(context.saved().readBack().tokens()).isEqualTo(-1_100 - 11_100);
        assertThat(BillText.describe(context.bill(), false))
                .matches("(?s)kcp added [\\d.]+% to the tokens sent and [\\d.]+% to the cost.*");
    }

    @Test
    void aDeferredToolCountsOnceAndOutlastsASummaryButItsFirstCallCostsARequest() {
        context.change(Kind.STARTED, 400);
        context.pricer.change(new Change(Kind.DEFERRED, "notebook", 4_000));
        context.pricer.change(new Change(Kind.DEFERRED, "notebook", 4_000));
        context.request(10_000, 0);
        context.pricer.summary();
        context.request(10_000, 9_000);
        context.pricer.result("notebook", 3, 3);
        context.pricer.change(new Change(Kind.DEFERRED, "notebook", 4_000));
        context.request(11_000, 10_000);

        assertAmount(context.saved().deferral(), 2_000 - 10_900, 1_250 + 100 - 1_090 - 500);
        assertAmount(context.saved().added(), -300, -125 - 10 - 10);
    }

    @Test
    void theRecordsOfOneReplyAreOneRequestWithTheLastOutput() {
        var origin = new Origin("s", "", "", "", "", NOON);
        for (long output : List.of(1L, 40L, 40L)) {
            context.pricer.request(new Entry.Usage(origin, "m", 1_000, output, 0, 0));
        }

        assertThat(context.bill().requests()).isOne();
        assertAmount(context.bill().withoutKcp(), 1_000, 1_200);
    }

    @Test
    void theRestIsSplitByWhatWasSentAndAddsUpWithTheSaving() {
        foldAfter(Duration.ofSeconds(10));
        context.request(31_000, 0);

        Bill bill = context.bill();
        Bill.Rest rest = bill.rest();
        assertThat(rest.startingPrompt().tokens()).isEqualTo(4 * 10_000);
        assertThat(rest.results().get("reader").tokens()).isEqualTo(40_000 + 2 * 20_000);
        assertThat(rest.conversation().tokens()).isEqualTo(1_000);
        assertThat(rest.conversation().cost()).isEqualTo(1_250);
        assertThat(rest.cacheMisses().cost()).isEqualTo(Math.round(1.15 * 30_000));
        assertThat(bill.byDay())
                .containsOnlyKeys("2026-03-01")
                .containsValue(bill.saved().net());
    }

    @Test
    void aSessionHasOneBillWhetherItWasRecordedWithKcpOrWithout() {
        for (int seed = 0; seed < 50; seed++) {
            var random = new Random(seed);
            var live = new Played(Recorded.WITH_KCP);
            var replayed = new Played(Recorded.WITHOUT_KCP);
            long with = 10_000;
            long without = 10_000;
            live.request(with, 0);
            replayed.request(without, 0);
            for (int n = 0; n < 30; n++) {
                long whole = 100L + random.nextInt(3_000);
                long shown = random.nextBoolean() ? whole : whole / 2;
                long freed = random.nextInt(8) == 0 ? (with - 10_000) / 2 : 0;
                boolean isCold = random.nextInt(6) == 0;
                live.pricer.result("reader", 3 * shown, 3 * shown);
                replayed.pricer.result("reader", 3 * whole, 3 * shown);
                for (Played each : List.of(live, replayed)) {
                    each.change(Kind.CUT, 3 * (whole - shown));
                    each.now = each.now.plusSeconds(isCold ? 600 : 1);
                    if (freed > 0) {
                        each.fold(3 * freed);
                    }
                }
                live.request(with + shown - freed, isCold ? 0 : freed > 0 ? 10_000 : with);
                replayed.request(without + whole, isCold ? 0 : without);
                with += shown - freed;
                without += whole;
            }
            assertThat(replayed.saved().net().tokens())
                    .isEqualTo(live.saved().net().tokens());
            assertThat(replayed.bill().withoutKcp().cost())
                    .as("seed %d", seed)
                    .isCloseTo(live.bill().withoutKcp().cost(), within(1L));
            assertThat(replayed.saved().net().cost())
                    .isCloseTo(live.saved().net().cost(), within(1L));
        }
    }

    private void foldInPlaceOfASummary() {
        context.request(20_000, 0);
        context.request(150_000, 20_000);
        context.fold(195_000);
        context.change(Kind.SUMMARY_AVOIDED, 0);
        context.request(85_000, 20_000);
    }

    /** Folds half of a result of 40,000 tokens. */
    private void foldAfter(Duration pause) {
        context.request(10_000, 0);
        context.pricer.result("reader", 120_000, 120_000);
        context.request(50_000, 10_000);
        context.now = context.now.plus(pause);
        context.fold(60_000);
        context.request(30_000, 10_000);
    }

    private static void assertAmount(Bill.Amount amount, long tokens, long cost) {
        assertThat(List.of(amount.tokens(), amount.cost())).containsExactly(tokens, cost);
    }

    private static final class Played {
        final BillLines lines = new BillLines();
        final ContextPricer pricer;
        Instant now = NOON;
        boolean isHourly;

        Played(Recorded recorded) {
            pricer = new ContextPricer(recorded, lines, NOON);
        }

        /** All that is not read from the cache is written to it. */
        void request(long size, long read) {
            pricer.request(new Entry.Usage(
                    new Origin("s", "", "", "", "", now), "", 0, 0, read, size - read, isHourly ? size - read : 0));
        }

        void change(Kind kind, long amount) {
            pricer.change(Change.of(kind, amount));
        }

        void fold(long chars) {
            pricer.change(new Change(Kind.FREED, "reader", chars));
            change(Kind.FOLDED, 200_000);
        }

        Bill bill() {
            return lines.toBill();
        }

        Bill.Saved saved() {
            return bill().saved();
        }
    }
}
