package dev.kcp.runtime.store.original;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.monitor.Monitor.ShownLine;
import dev.kcp.runtime.store.Purge;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.large.RawOutput;
import dev.kcp.runtime.store.mask.ForgetRule;
import dev.kcp.runtime.store.mask.ForgetRules;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplacementsTest {
    private static final Session SESSION = new Session("s", null, Path.of("/shop"), null);
    private static final String TOKEN = "ghp_" + "MadeUp0123".repeat(3) + "abcdef";

    @TempDir
    Path folder;

    private Instant now = Instant.EPOCH;
    private Stores stores;

    @BeforeEach
    void open() {
        stores = new Stores(folder, () -> now = now.plusMillis(1), _ -> {});
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void eachWayThatOneOutputWasCutIsKeptOnce() {
        String id = cut(SESSION, "a\nb\n", "a");
        cut(SESSION, "a\nb\n", "[kcp: the same]");
        cut(SESSION, "a\nb\n", "[kcp: the same]");

        assertThat(replacements().cuts(0, 10))
                .isEqualTo(replacements().of(id))
                .map(this::lines)
                .containsExactly(
                        List.of(new ShownLine("[kcp: the same]", 0, false, false)),
                        List.of(new ShownLine("a", 1, false, false)));
        stores.originals().remove(id);
        assertThat(stored()).isEmpty();
    }

    @Test
    void aSecretAndItsFragmentsAreMaskedAndTheLinesSaySo() {
        String id = cut(
                SESSION,
                "start\nuse " + TOKEN + "\nend\n",
                "start\nuse " + TOKEN + "\n[kcp: saw " + TOKEN.substring(8, 20) + "]\n[kcp: 3 steps]\nend");

        assertThat(lines(replacements().of(id).getFirst()))
                .map(line -> line.source() + " " + line.isMasked())
                .containsExactly("1 false", "2 true", "0 true", "0 false", "3 false");
        assertThat(stored().toString()).contains("use [masked", "3 steps").doesNotContain("Up0123");
    }

    @Test
    void aLargeOutputKeepsItsNumbersAndNoPartOfAKey() {
        String filler = "step of the build went well\n".repeat(200_000);
        String material = "MadeUpKeyMaterial" + "q".repeat(47);
        String key = "-----%s PRIVATE KEY-----\n";
        String output = filler + filler + key.formatted("BEGIN") + (material + "\n").repeat(5) + key.formatted("END")
                + "done\n";
        String id = cut(
                SESSION,
                output,
                "[kcp: lines 1-400003 not shown]\n" + material + "\n[kcp: lines 400005-400007 not shown]\ndone");

        assertThat(lines(replacements().of(id).getFirst()))
                .map(line -> line.source() + " " + line.isMasked())
                .containsExactly("0 false", "400004 true", "0 false", "400008 false");
        assertThat(stored().toString()).doesNotContain("MadeUp");
        Monitor.Excerpt middle =
                LinePicker.pick(stores.originals().pieces(id).orElseThrow(), number -> number == 200_000);
        assertThat(middle.total()).isEqualTo(400_008);
        assertThat(middle.texts()).containsExactly(Map.entry(200_000, "step of the build went well"));
    }

    @Test
    void forgettingReachesWhatOnlyAStageWroteAndTheCutOfAnEarlierSession() {
        String id = cut(SESSION, "a\nb\n", "first");
        cut(new Session("t", null, SESSION.folder(), null), "a\nb\n", "b\n[kcp: gone: zebrafish]");

        new Purge(stores, new ForgetRules(List.of(ForgetRule.text("zebrafish", now), ForgetRule.session("s", now))))
                .run();
        assertThat(replacements().of(id))
                .map(this::lines)
                .containsExactly(List.of(
                        new ShownLine("b", 2, false, false),
                        new ShownLine("[kcp: gone: [forgotten]]", 0, false, true)));
    }

    @Test
    void aFoldKeepsItsStubAndIsNoCut() {
        Originals.Exact result = stores.originals()
                .exact(SESSION, "Read a.txt", "one\ntwo\nthree")
                .orElseThrow();
        result.replaceBy("two");
        stores.originals().keepAll(SESSION, List.of(result));

        assertThat(replacements().folded("s", ""))
                .map(this::lines)
                .containsExactly(List.of(new ShownLine("two", 2, false, false)));
        assertThat(replacements().folded("s", "a1")).isEmpty();
        assertThat(replacements().cuts(0, 10)).isEmpty();
    }

    @Test
    void aResultThatIsFoldedAgainStaysInItsFirstFoldAndEqualOnesCountEach() {
        fold(1);
        fold(2);

        List<Instant> times =
                replacements().folded("s", "").stream().map(Monitor.Cut::time).toList();
        assertThat(times).hasSize(3);
        assertThat(times.get(1)).isAfter(times.get(0)).isEqualTo(times.get(2));
    }

    @Test
    void onlyTheLatestCutsOfOneOriginalAreKept() {
        String id = cut(SESSION, "a\nb\n", "first");
        for (int n = 0; n < Replacements.MAX_PER_ORIGINAL; n++) {
            cut(new Session("s" + n, null, SESSION.folder(), null), "a\nb\n", "a");
        }

        assertThat(stored()).hasSize(Replacements.MAX_PER_ORIGINAL).containsOnly("a");
        assertThat(size(id)).isEqualTo(4 + Replacements.MAX_PER_ORIGINAL);
    }

    @Test
    void anOldCutExpiresThoughItsOriginalIsRenewedAndAHeldFoldDoesNot() {
        fold(1);
        String id = cut(SESSION, "a\nb\n", "first");
        Instant between = now.plusMillis(1);
        cut(SESSION, "a\nb\n", "a");

        replacements().expire(between);
        assertThat(stored()).containsExactly("two", "a");
        assertThat(size(id)).isEqualTo(5);
    }

    @Test
    void aCutWhoseOriginalIsLostGoesWithRetentionAndWithForgetting() {
        cut(SESSION, "a\nb\n", "a");
        stores.originalsFile().update("UPDATE replacements SET id = 'lost'");
        replacements().expire(Instant.EPOCH);
        assertThat(stored()).isEmpty();

        cut(SESSION, "a\nb\n", "zebrafish");
        stores.originalsFile().update("UPDATE replacements SET id = 'lost'");
        new Purge(stores, new ForgetRules(List.of(ForgetRule.text("zebrafish", now)))).run();
        assertThat(stored()).isEmpty();
    }

    @Test
    void aCutThatCameTooLateIsWithdrawnAndItsOriginalStays() {
        String id = cut(SESSION, "a\nb\n", "a");
        cut(SESSION, "a\nb\n", "late");

        replacements().withdraw(SESSION, id);
        assertThat(stored()).containsExactly("a");
        assertThat(size(id)).isEqualTo(5);
    }

    @Test
    void aCutOfTheFirstReleaseOpensWithoutSourcesAndCanBeForgotten() {
        String id = stores.originals().keep(SESSION, "make", "a\nthe zebrafish\nswims\n".getBytes(UTF_8));
        stores.originalsFile().update("UPDATE originals SET shown = ?", "a\nthe zebrafish");

        assertThat(replacements()
                        .read(replacements().cuts(0, 10).getFirst())
                        .orElseThrow()
                        .hasSources())
                .isFalse();
        assertThat(replacements().latest(id)).hasValue("a\nthe zebrafish");
        new Purge(stores, new ForgetRules(List.of(ForgetRule.text("zebrafish swims", now)))).run();
        assertThat(replacements().latest(id).orElseThrow()).startsWith("a\n").doesNotContain("zebrafish");
    }

    private String cut(Session session, String output, String shown) {
        return stores.originals().keep(session, "make", RawOutput.of(output), shown);
    }

    private void fold(int copies) {
        Originals.Exact result =
                stores.originals().exact(SESSION, "Read a.txt", "one\ntwo").orElseThrow();
        result.replaceBy("two");
        stores.originals().keepAll(SESSION, Collections.nCopies(copies, result));
    }

    private long size(String id) {
        return stores.originalsFile().selectNumber("SELECT size FROM originals WHERE id = ?", id);
    }

    private Replacements replacements() {
        return stores.originals().replacements();
    }

    private List<ShownLine> lines(Monitor.Cut cut) {
        return replacements().read(cut).orElseThrow().lines();
    }

    private List<String> stored() {
        return stores.originalsFile().select("SELECT shown FROM replacements", row -> row.text("shown"));
    }
}
