package dev.kcp.runtime.store.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Capture;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.backup.SnapshotSchedule;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotsTest {
    private static final int PAGE = 4_096;

    @TempDir
    Path folder;

    private final List<String> faults = new ArrayList<>();
    private Instant now = Instant.parse("2026-03-01T00:00:00Z");
    private Stores stores;
    private SnapshotSchedule schedule;

    @BeforeEach
    void open() {
        stores = new Stores(folder, () -> now, faults::add);
        stores.openArchive();
        schedule = new SnapshotSchedule(stores, () -> ConfigText.EMPTY, () -> now);
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void oneFollowsTheFirstScanAndThenOneEachDayThatSomethingChanged() throws IOException {
        rest();
        assertThat(taken()).isEmpty();
        put(0, 10);
        rest();
        put(10, 12);
        rest();
        assertThat(taken()).containsExactly("1");
        for (int day = 0; day < 2; day++) {
            now = now.plus(Duration.ofDays(1));
            rest();
            assertThat(taken()).containsExactly("1", "2");
        }
        put(12, 13);
        rest();
        assertThat(taken()).containsExactly("2", "3");
    }

    @Test
    void aDestroyedFirstPageLosesNothingThatCameAfterTheSnapshotEither() throws IOException {
        put(0, 10);
        rest();
        put(10, 15);
        close();
        overwrite("archive.db", 0, PAGE);
        open();
        assertThat(stores.documents().feed().ids()).hasSize(15);
        assertThat(faults).singleElement().asString().contains("lost none");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zeroed", "truncated", "emptied", "deleted"})
    void aFileThatIsLostWholeComesBackFromTheSnapshot(String how) throws IOException {
        put(0, 10);
        String note = stores.originals()
                .keep(
                        new Session("", null, Path.of("/shop"), null),
                        new Capture.Draft("outputs", "n", "n", "walrus", "n", Map.of(), true));
        rest();
        close();
        for (String name : List.of("archive.db", "originals.db")) {
            switch (how) {
                case "zeroed" -> overwrite(name, 0, (int) Files.size(folder.resolve(name)));
                case "truncated" -> Files.write(folder.resolve(name), new byte[2 * PAGE]);
                case "emptied" -> Files.write(folder.resolve(name), new byte[0]);
                default -> Files.delete(folder.resolve(name));
            }
        }
        open();
        assertThat(stores.documents().feed().ids()).hasSize(10);
        assertThat(stores.originals().read(note)).hasValue("walrus".getBytes(UTF_8));
        assertThat(faults).hasSize(2).allMatch(fault -> fault.contains("from a snapshot"));
    }

    @Test
    void theSnapshotFillsTheGapsOfASalvageAndBringsBackNothingThatWasRemoved() throws IOException {
        put(0, 40);
        rest();
        put(40, 50);
        stores.documents().remove(List.of("s7:1"));
        close();
        overwrite("archive.db", pageWith("title of 5 "), PAGE);
        open();
        assertThat(stores.problems()).isEmpty();
        assertThat(stores.documents().feed().ids()).hasSize(49).doesNotContain("s7:1");
        assertThat(stores.documents().get("s5:1").orElseThrow().fields()).containsKey(Document.FROM_SNAPSHOT);
        assertThat(stores.documents().get("s45:1").orElseThrow().fields()).isEmpty();
    }

    @Test
    void anArchiveWithAGarbledTextIsRepairedAndTakesNoSnapshotsPlace() throws IOException {
        put(0, 3);
        rest();
        stores.archive().write(session -> session.update("UPDATE documents SET text = x'0102' WHERE id = 's1:1'"));
        assertThatThrownBy(stores.snapshots()::take).isInstanceOf(StorageException.class);
        assertThat(taken()).containsExactly("1");
        assertThat(stores.documents().get("s1:1").orElseThrow().text()).isEqualTo("text of 1");
    }

    private void put(int from, int to) {
        stores.documents()
                .put(IntStream.range(from, to)
                        .mapToObj(n -> new Document(
                                "s" + n + ":1",
                                "sessions",
                                "title of " + n + " " + "x".repeat(900),
                                "text of " + n,
                                now,
                                "/shop",
                                Map.of(),
                                "s" + n,
                                Set.of()))
                        .toList());
    }

    /** Two turns of the job without a change between them. */
    private void rest() throws IOException {
        schedule.run((_, _) -> {});
        schedule.run((_, _) -> {});
    }

    private List<String> taken() throws IOException {
        return PrivateFiles.list(folder.resolve(Snapshots.FOLDER)).stream()
                .map(path -> path.getFileName().toString())
                .sorted()
                .toList();
    }

    private int pageWith(String text) throws IOException {
        return new String(Files.readAllBytes(folder.resolve("archive.db")), ISO_8859_1).lastIndexOf(text) / PAGE * PAGE;
    }

    private void overwrite(String name, int start, int length) throws IOException {
        try (var file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            file.seek(start);
            file.write(new byte[length]);
        }
    }
}
