package dev.kcp.runtime.store.original;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.runtime.store.Purge;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.large.RawOutput;
import dev.kcp.runtime.store.large.Slice;
import dev.kcp.runtime.store.mask.ForgetRule;
import dev.kcp.runtime.store.mask.ForgetRules;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeOriginalsTest {
    private static final Session SESSION = new Session("s", null, Path.of("/shop"), null);
    private static final int LINES = 300_000;

    @TempDir
    Path folder;

    private Stores stores;

    @BeforeEach
    void open() {
        stores = new Stores(folder, InstantSource.system(), _ -> {});
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void theStagesGetBothEndsAndTheErrorBetweenThemWithTrueLineNumbers() {
        String log = log(Map.of(150_000, "ValueError: no such basket"));
        RawOutput output = RawOutput.of(log);
        assertThat(output.isLarge()).isTrue();
        assertThat(List.of(output.lines(), output.chars())).containsExactly((long) LINES, (long) log.length());
        assertThat(output.text())
                .hasSizeLessThan(4 << 20)
                .contains("step 149999 ", "ValueError: no such basket\n", "step 150001 ");
        int number = 0;
        for (String line : output.text().lines().toList()) {
            Matcher gap =
                    Pattern.compile("\\[kcp: lines (\\d+)-(\\d+) not shown]").matcher(line);
            number++;
            if (gap.matches()) {
                assertThat(gap.group(1)).isEqualTo(Integer.toString(number));
                number = Integer.parseInt(gap.group(2));
            } else if (!line.startsWith("step " + number + " ")) {
                assertThat(number).isEqualTo(150_000);
            }
        }
        assertThat(number).isEqualTo(LINES);
    }

    @Test
    void itIsReadBackWholeButForItsSecretsAndSearchedWithTrueLineNumbers() {
        String log = log(Map.of(150_000, "fatal: PGPASSWORD=madeUp77x is wrong"));
        String id = stores.originals().keep(SESSION, "make", RawOutput.of(log), "cut");
        assertThat(read(id).equals(log.replace("madeUp77x", "[masked]"))).isTrue();
        assertThat(stores.document(id)
                        .orElseThrow()
                        .text()
                        .lines()
                        .skip(149_999)
                        .findFirst())
                .hasValue("fatal: PGPASSWORD=[masked] is wrong");
        stores.originals().remove(id);
        assertThat(stores.originalsFile().select("SELECT 1 FROM slices", _ -> true))
                .isEmpty();
    }

    @Test
    void oneLineOfWideCharactersIsNeverDividedInsideOne() {
        String line = "a" + "東".repeat(RawOutput.MAX_WHOLE / 2);
        RawOutput output = RawOutput.of(line);
        assertThat(output.text()).contains("not shown]").doesNotContain("\uFFFD");
        assertThat(read(stores.originals().keep(SESSION, "make", output, "cut")).equals(line))
                .isTrue();
    }

    @Test
    void aSecretIsKnownByWhatTheSliceBeforeEndsIn() {
        List<Slice> slices = Stream.of("env:\n- name: DB_PASSWORD\n", "  value: madeUp77x\n")
                .map(text -> Slice.of(text.getBytes(UTF_8)))
                .toList();
        assertThat(SliceTable.masked(slices, stores.masking()::bytes, _ -> {})
                        .getLast()
                        .bytes())
                .asString(UTF_8)
                .isEqualTo("  value: [masked]\n");
    }

    @Test
    void forgettingReachesWhatTheAbridgementLeftOut() {
        String log = log(Map.of());
        String id = stores.originals().keep(SESSION, "make", RawOutput.of(log), "cut");
        var purge = new Purge(stores, new ForgetRules(List.of(ForgetRule.text("step 150123", Instant.EPOCH))));
        assertThat(purge.count()).isOne();
        purge.run();
        assertThat(read(id).equals(log.replace("step 150123", "[forgotten]"))).isTrue();
    }

    @Test
    void aSliceThatWasLostLeavesAMarker() {
        String id = stores.originals().keep(SESSION, "make", RawOutput.of(log(Map.of())), "cut");
        stores.originalsFile().write(session -> session.update("DELETE FROM slices WHERE number = 3"));
        assertThat(read(id).lines().filter(line -> line.startsWith("[kcp: a megabyte was lost")))
                .hasSize(1);
    }

    private String read(String id) {
        return new String(stores.originals().read(id).orElseThrow(), UTF_8);
    }

    private static String log(Map<Integer, String> odd) {
        return IntStream.rangeClosed(1, LINES)
                .mapToObj(n -> odd.getOrDefault(n, "step " + n + " is still waiting for the broker") + "\n")
                .collect(Collectors.joining());
    }
}
