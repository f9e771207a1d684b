package dev.kcp.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.Plugin;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Retriever;
import dev.kcp.api.store.Capture;
import dev.kcp.api.store.Database;
import dev.kcp.api.store.ForeignDatabase;
import dev.kcp.api.store.StorageException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FakeContextTest {
    private static final String TABLE = "CREATE TABLE t (session_id TEXT); CREATE INDEX t_id ON t (session_id)";
    private static final Setting<Integer> LEAST = Setting.number("team.least", 3, 0, 9, "");

    record Ended(int exitCode, List<String> tags) {}

    @AutoClose
    final FakeContext kcp = new FakeContext();

    private final Session session = kcp.events().session();

    @Test
    void migrationsRunOnceAndAFailedOneLeavesNothing() {
        kcp.storage().database("a", List.of(TABLE)).write(open -> open.update("INSERT INTO t VALUES (?)", "s"));
        String second = "ALTER TABLE t ADD size INTEGER DEFAULT 7";
        assertThatThrownBy(() -> kcp.storage().database("a", List.of(TABLE, second + "; nonsense")))
                .isInstanceOf(StorageException.class);

        Database newer = kcp.storage().database("a", List.of(TABLE, second));
        assertThat(newer.query("SELECT size FROM t", row -> row.number("size"))).containsExactly(7L);
        assertThatThrownBy(() -> kcp.storage().database("a", List.of(TABLE))).hasMessageContaining("version 2");
    }

    @Test
    void aTransactionThatThrowsUndoesItsRowsAndItsDocuments() {
        Database database = kcp.storage().database("a", List.of(TABLE));
        assertThatThrownBy(() -> database.write(open -> {
                    open.update("INSERT INTO t VALUES ('s')");
                    put("d", "", "a heron");
                    open.update("INSERT INTO t VALUES (?)", Instant.EPOCH);
                }))
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(database.query("SELECT * FROM t", _ -> 1)).isEmpty();
        assertThat(ids(Query.of("heron"))).isEmpty();
    }

    @Test
    void searchRanksFiltersAndGivesOneHitForAGroup() {
        put("one", "", "a grey heron");
        put("g:1", "g", "a heron");
        put("g:2", "g/sub", "another heron", Facet.branch("main"));
        assertThat(ids(Query.of("Grey heron"))).containsExactly("one", "g:2");
        assertThat(ids(Query.of("grey heron").order(Query.Order.NEWEST))).containsExactly("one");
        assertThat(ids(Query.of("").order(Query.Order.NEWEST).limit(1))).containsExactly("g:2");
        assertThat(ids(Query.of("a").having(Set.of(Facet.branch("main"))))).containsExactly("g:1");
        assertThat(ids(Query.of("heron").inSubgroups())).containsExactly("g:2");
        assertThat(ids(Query.of("heron").outside(Set.of("notes")))).isEmpty();

        kcp.offer(Retriever.class, (_, _) -> List.of(match("g:1"), match("unknown")));
        assertThat(ids(Query.of("grey"))).containsExactly("g:1", "one");
        assertThat(ids(Query.of("grey").meaning(0))).containsExactly("one");
    }

    @Test
    void onlyTheNewestVersionOfACaptureIsFound() {
        Capture first = capture("an ibex");
        Capture second = capture("an ibex and a lynx");
        assertThat(ids(Query.of("ibex"))).containsExactly(second.id());
        assertThat(kcp.captures().list(session.folder())).containsExactly(second);
        assertThat(kcp.captures().find("ZOO", Path.of("/elsewhere"))).hasValue(second);
        assertThat(kcp.index().chunks(first.id()).getFirst().text()).isEqualTo("an ibex");
    }

    @Test
    void theChangesSinceACursorAreThoseOfDocumentsAlone() {
        put("one", "", "a heron");
        String cursor = kcp.index().changes("", _ -> true).cursor();
        put("two", "", "a crane");
        capture("an ibex");
        kcp.index().remove(List.of("one"));
        Index.Changes changes = kcp.index().changes(cursor, _ -> true);
        assertThat(changes.entries()).map(entry -> entry.document().id()).containsExactly("two");
        assertThat(changes.gone()).containsExactly("one");
    }

    @Test
    void stagesRunInOrderWithinTheirLimitsAndACutKeepsItsOriginal() {
        kcp.start(new Plugin() {
            @Override
            public List<Setting<?>> settings() {
                return List.of(LEAST);
            }

            @Override
            public List<Stage<?>> stages() {
                return List.of(
                        append("b", 2).longerThan(LEAST),
                        append("a", 1),
                        append("c", 3).onlyFor("Read"));
            }
        });
        assertThat(kcp.preview(session, "make", "abc", 0)).isEqualTo("abc a");
        String shown = kcp.set("team.least", "2").shorten(session, "make", "abc", 0);
        assertThat(shown).startsWith("abc a b\n[kcp: ");
        assertThat(kcp.storage().original(shown.replaceAll("(?s).*kcp show (\\w+)].*", "$1")))
                .hasValue("abc");
        assertThatThrownBy(() -> kcp.set("team.least", "10")).hasMessageContaining("team.least must be");
        assertThatThrownBy(() -> kcp.set("team.laest", "1")).hasMessageContaining("no plugin has team.laest");
    }

    @Test
    void aJobRunsAtFirstWhenWokenAndWhenItsIntervalHasPassed() {
        var runs = new AtomicInteger();
        kcp.start(new Plugin() {
            @Override
            public List<Job> jobs() {
                return List.of(new Job("count", Duration.ofHours(1), false, _ -> runs.incrementAndGet()));
            }
        });
        kcp.runJobs();
        kcp.advance(Duration.ofMinutes(59));
        kcp.runJobs();
        assertThat(runs).hasValue(1);
        kcp.advance(Duration.ofMinutes(1));
        kcp.runJobs();
        kcp.wake("count");
        kcp.runJobs();
        assertThat(runs).hasValue(3);
    }

    @Test
    void aForgottenSessionIsDeletedAndRefused() {
        Database database = kcp.storage().database("a", List.of(TABLE));
        database.write(open -> open.update("INSERT INTO t VALUES (?), ('other')", session.id()));
        String id = kcp.storage().keepOriginal(session, "make", "a heron");
        kcp.forget(session.id());
        assertThat(database.query("SELECT * FROM t", row -> row.text("session_id")))
                .containsExactly("other");
        assertThat(kcp.storage().original(id)).isEmpty();
        assertThat(kcp.storage().mayKeep(session.id(), "", Instant.EPOCH)).isFalse();
    }

    @Test
    void filesGoToTheHomeWhichClosingDeletes() {
        Ended ended = kcp.json().read("{\"exitCode\": 2, \"tags\": \"x\", \"more\": 1}", Ended.class);
        kcp.storage().appendJsonLines("ended.jsonl", List.of(ended));
        assertThat(kcp.home().resolve("ended.jsonl")).hasContent("{\"exit_code\":2,\"tags\":[\"x\"]}");

        kcp.storage().writeShared("shared.db", open -> open.update("CREATE TABLE n AS SELECT 1.5 AS x"));
        try (ForeignDatabase shared = kcp.storage().openForeign(kcp.home().resolve("shared.db"))) {
            assertThat(shared.query("SELECT x FROM n", row -> row.real("x"))).containsExactly(1.5);
        }
        kcp.close();
        assertThat(kcp.home()).doesNotExist();
    }

    private static Stage<ToolOutput> append(String name, int order) {
        return new Stage<>(name, ToolOutput.class, order, output -> Outcome.replace(output.text() + " " + name));
    }

    private static IndexStore.Match match(String id) {
        return new IndexStore.Match(id, new IndexStore.Passage(0, 1), 2);
    }

    private Capture capture(String text) {
        return kcp.captures()
                .keep(session, new Capture.Draft("web", "zoo", "Zoo", text, "zoo.example", Map.of()))
                .orElseThrow();
    }

    private void put(String id, String group, String text, Facet... facets) {
        kcp.advance(Duration.ofSeconds(1));
        kcp.index()
                .put(List.of(new Document(
                        id, "notes", "", text, kcp.clock().instant(), "", Map.of(), group, Set.of(facets))));
    }

    private List<String> ids(Query query) {
        return kcp.search().find(query).stream().map(Hit::id).toList();
    }

    @Test
    void aStandbyStageRunsOnlyInThePlaceThatItIsSwappedInto() {
        Plugin plugin = new Plugin() {
            @Override
            public List<Stage<?>> stages() {
                return List.of(
                        appending("a", 1), appending("b", 2), appending("c", 3).onlyWhenSwappedIn());
            }
        };
        try (var fake = new FakeContext().start(plugin)) {
            ToolOutput output = fake.events().output(ToolCall.shell("make"), "-", 0);

            assertThat(fake.shape(output)).isEqualTo("-ab");
            assertThat(fake.set("pipeline.swap", "a=c").shape(output)).isEqualTo("-cb");
            assertThat(fake.set("pipeline.swap", "shorten=c").shape(output)).isEqualTo("-abc");
        }
    }

    private static Stage<ToolOutput> appending(String name, int order) {
        return new Stage<>(name, ToolOutput.class, order, output -> Outcome.replace(output.text() + name));
    }
}
