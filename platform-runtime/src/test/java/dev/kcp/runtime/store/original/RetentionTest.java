package dev.kcp.runtime.store.original;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Session;
import dev.kcp.api.store.Capture;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionTest {
    private static final Session SESSION = new Session("s", null, Path.of("/shop"), null);

    @TempDir
    Path folder;

    private Instant now = Instant.parse("2026-03-01T00:00:00Z");
    private Stores stores;

    @BeforeEach
    void open() {
        stores = new Stores(folder, () -> now, _ -> {});
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void anOriginalGoesAfterFourteenDaysAndANoteNever() throws IOException {
        String id = keep("deploy");
        String note = note("we chose walrus");
        useFor(14, "");
        assertThat(isKept(id)).isTrue();
        useFor(1, "");
        assertThat(isKept(id)).isFalse();
        assertThat(isKept(note)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 3_650, -20_000})
    void neitherAWrongClockNorItsCorrectionExpiresAnything(int days) throws IOException {
        String before = keep("before");
        run("");
        now = now.plus(Duration.ofDays(days));
        String during = keep("during");
        run("");
        now = now.minus(Duration.ofDays(days));
        run("");
        useFor(7, "");
        assertThat(List.of(before, during)).allMatch(this::isKept);
        useFor(8, "");
        assertThat(List.of(before, during)).noneMatch(this::isKept);
    }

    @Test
    void overTheSizeLimitTheOldestGoFirst() throws IOException {
        List<String> ids = IntStream.range(0, 120)
                .mapToObj(n -> keep(n + "x".repeat(10_000)))
                .toList();
        run("originals.max_mb: 1");
        assertThat(ids.subList(0, 15)).noneMatch(this::isKept);
        assertThat(ids.subList(20, 120)).allMatch(this::isKept);
    }

    @ParameterizedTest
    @ValueSource(ints = {400_000, 3_000_000})
    void hugeOutputsEvictOnlyEachOther(int size) throws IOException {
        String small = keep("a short log");
        String note = note("n".repeat(2_000_000));
        List<String> huge = Stream.of("a", "b", "c")
                .map(letter -> keep(letter.repeat(size)))
                .toList();
        run("originals.max_mb: 1");
        assertThat(List.of(small, note, huge.getLast())).allMatch(this::isKept);
        assertThat(isKept(huge.getFirst())).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "originals.retention_days: 365\nfilter: [oops",
                "originals.retention_days: 1 year",
                "originals.retention_day: 365"
            })
    void aSlipInTheConfigDeletesNothing(String config) throws IOException {
        String id = keep("deploy");
        useFor(30, config);
        assertThat(isKept(id)).isTrue();
    }

    @Test
    void aFoldedResultStaysWhileItsTranscriptDoesAndIsNotEvicted() throws IOException {
        Session session = withTranscript("long", "");
        String id = fold(session, "x".repeat(2_000_000));
        String cut = keep("a short log");

        run("originals.max_mb: 1");
        assertThat(isKept(cut)).isTrue();
        useFor(100, "originals.max_mb: 1");
        assertThat(isKept(id)).isTrue();

        Files.delete(session.transcript());
        useFor(1, "");
        assertThat(isKept(id)).isFalse();
    }

    @Test
    void withoutATranscriptAFoldedResultStaysForAMonthAfterTheLastUse() throws IOException {
        String id = fold(SESSION, "a log");
        useFor(25, "");
        stores.originals().sessionHolds().renew(SESSION);

        useFor(31, "");
        assertThat(isKept(id)).isTrue();
        useFor(1, "");
        assertThat(isKept(id)).isFalse();
    }

    @Test
    void aTranscriptThatIsNamedAfterTheFoldCounts() throws IOException {
        String id = fold(SESSION, "a log");
        stores.originals().sessionHolds().renew(withTranscript(SESSION.id(), ""));
        stores.originals().sessionHolds().renew(SESSION);

        useFor(60, "");

        assertThat(isKept(id)).isTrue();
    }

    @Test
    void aForkKeepsTheResultsWhoseStubsItHasCopied() throws IOException {
        Session parent = withTranscript("parent", "");
        String copied = fold(parent, "before the fork");
        stores.originals().sessionHolds().addFork(withTranscript("fork", Fold.heading(copied)));
        String later = fold(parent, "after the fork");

        Files.delete(parent.transcript());
        useFor(40, "");

        assertThat(isKept(copied)).isTrue();
        assertThat(isKept(later)).isFalse();
    }

    private Session withTranscript(String id, String text) throws IOException {
        return new Session(id, null, SESSION.folder(), Files.writeString(folder.resolve(id + ".jsonl"), text));
    }

    private String fold(Session session, String text) {
        Originals.Exact result = stores.originals().exact(session, "make", text).orElseThrow();
        stores.originals().keepAll(session, List.of(result));
        return result.id();
    }

    private void useFor(int days, String settings) throws IOException {
        run(settings);
        for (int day = 0; day < days; day++) {
            now = now.plus(Duration.ofDays(1));
            run(settings);
        }
    }

    private void run(String settings) throws IOException {
        var config = new ConfigFile(Files.writeString(folder.resolve("config.yaml"), settings));
        new Retention(stores.originals(), config::refresh, () -> now).run((_, _) -> {});
    }

    private String keep(String text) {
        return stores.originals().keep(SESSION, "make", text.getBytes(UTF_8));
    }

    private String note(String text) {
        return stores.originals()
                .keep(SESSION, new Capture.Draft("outputs", "note", "note", text, "note", Map.of(), true));
    }

    private boolean isKept(String id) {
        return stores.originals().read(id).isPresent();
    }
}
