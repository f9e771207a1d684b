package dev.kcp.runtime.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Team;
import dev.kcp.runtime.base.config.ConfigFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeamSearchTest {
    private static final Query QUERY = Query.of("walrus tusk");

    private final AtomicReference<CompletableFuture<List<Team.Found>>> answer = new AtomicReference<>();
    private final AtomicInteger waits = new AtomicInteger();

    @TempDir
    Path folder;

    @Test
    void eachListKeepsItsOrderAndMoreOfTheWordsComeFirst() {
        List<Hit> merged = TeamSearch.merge(
                List.of(hit("mine1", "a walrus", 9), hit("mine2", "a seal", 4)),
                List.of(hit("team1", "a walrus tusk", 0), hit("same", "a walrus", 0), hit("team2", "a boat", 0)),
                QUERY);

        assertThat(merged).map(Hit::id).containsExactly("team1", "mine1", "mine2", "team2");
        assertThat(merged).map(Hit::score).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void aSlowServerIsWaitedForOnceAndAgainWhenItHasAnsweredInTime() throws IOException {
        TeamSearch teammates = teammates();
        answer.set(new CompletableFuture<>() {
            @Override
            public List<Team.Found> get(long timeout, TimeUnit unit) throws TimeoutException {
                waits.addAndGet(timeout > 0 ? 1 : 0);
                throw new TimeoutException();
            }
        });
        CompletableFuture<List<Team.Found>> never = answer.get();

        assertThat(search(teammates).warning()).contains("slow");
        assertThat(search(teammates).hits()).map(Hit::id).containsExactly("mine");
        assertThat(waits).hasValue(1);

        answer.set(CompletableFuture.completedFuture(List.of(new Team.Found(
                "bob",
                new Document("team1/a", "sessions", "", "x\nwalrus tusk", Instant.EPOCH, "", Map.of("author", "eve")),
                7,
                ""))));
        assertThat(search(teammates).hits().getFirst()).satisfies(hit -> {
            assertThat(hit.fields()).containsEntry("author", "bob");
            assertThat(hit.line()).isEqualTo(8);
        });
        answer.set(never);
        search(teammates);
        assertThat(waits).hasValue(2);
    }

    private static TeamSearch.Result search(TeamSearch teammates) {
        return teammates.beside(() -> List.of(hit("mine", "a walrus", 1)), QUERY, _ -> 0, false);
    }

    private TeamSearch teammates() throws IOException {
        var config =
                new ConfigFile(Files.writeString(folder.resolve("config.yaml"), "search:\n  team_wait_ms: 5000\n"));
        config.refresh();
        return new TeamSearch(
                () -> Optional.of(new TeamSearch.Remote() {
                    @Override
                    public CompletableFuture<List<Team.Found>> find(Query query) {
                        return answer.get();
                    }

                    @Override
                    public CompletableFuture<Optional<String>> read(String id) {
                        return CompletableFuture.completedFuture(Optional.empty());
                    }
                }),
                config);
    }

    private static Hit hit(String id, String snippet, double score) {
        return new Hit(id, "notes", "", snippet, 1, 1, "", score, Instant.EPOCH, "", Map.of(), List.of());
    }
}
