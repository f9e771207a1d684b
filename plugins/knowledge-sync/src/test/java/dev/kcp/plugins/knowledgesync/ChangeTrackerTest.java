package dev.kcp.plugins.knowledgesync;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeTrackerTest {
    private static final Instant START = Instant.parse("2026-03-01T12:00:00Z");
    private static final Duration STALE = Duration.ofHours(1);

    @TempDir
    Path root;

    @Test
    void aSourceThatCannotBeWatchedIsWalkedBeforeASearchAndOtherwiseOnlyOnceItIsStale() {
        var source = new Source(1, "notes", root, "", "", Set.of(), "", "", Instant.EPOCH);
        try (var tracker = new ChangeTracker()) {
            assertThat(tracker.due(source, Set.of(), false, STALE, START)).isEqualTo(SyncScope.WHOLE);
            tracker.watcherFor(source).close();
            tracker.record(SyncScope.WHOLE, new SyncResult(0, 0, 0, 0, List.of(), ""), START, START);
            Instant later = START.plusSeconds(10);

            assertThat(tracker.due(source, Set.of(), false, STALE, later).names())
                    .isEmpty();
            assertThat(tracker.due(source, Set.of(), true, STALE, later)).isEqualTo(SyncScope.WHOLE);
            assertThat(tracker.due(source, Set.of(), false, STALE, START.plus(STALE)))
                    .isEqualTo(SyncScope.WHOLE);
            assertThat(tracker.due(
                                    source,
                                    Set.of(
                                            root.resolve("a/b.md"),
                                            root.resolve("c/.gitignore"),
                                            Path.of("/elsewhere.md")),
                                    false,
                                    STALE,
                                    later)
                            .names())
                    .containsExactlyInAnyOrder("a/b.md", "c");
        }
    }
}
