package dev.kcp.plugins.knowledgesync;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowerTest {
    private static final Instant START = Instant.parse("2026-03-01T12:00:00Z");
    private static final Duration STALE = Duration.ofHours(1);

    @TempDir
    Path root;

    @Test
    void aSourceThatCannotBeWatchedIsWalkedBeforeASearchAndOtherwiseOnlyOnceItIsStale() {
        var source = new Source(1, "notes", root, "", "", Set.of(), "", "", Instant.EPOCH);
        try (var follower = new Follower()) {
            assertThat(follower.due(source, Set.of(), false, STALE, START)).isEqualTo(Reach.WHOLE);
            follower.watchOf(source).close();
            follower.record(Reach.WHOLE, new Report(0, 0, 0, 0, List.of(), ""), START, START);
            Instant later = START.plusSeconds(10);

            assertThat(follower.due(source, Set.of(), false, STALE, later).names())
                    .isEmpty();
            assertThat(follower.due(source, Set.of(), true, STALE, later)).isEqualTo(Reach.WHOLE);
            assertThat(follower.due(source, Set.of(), false, STALE, START.plus(STALE)))
                    .isEqualTo(Reach.WHOLE);
            assertThat(follower.due(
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
