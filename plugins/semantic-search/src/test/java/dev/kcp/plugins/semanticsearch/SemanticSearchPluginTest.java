package dev.kcp.plugins.semanticsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.service.HealthCheck;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Reply;
import dev.kcp.testkit.FakeContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SemanticSearchPluginTest {
    private static final String REFRESH =
            "When the access token expires, the client sends its refresh token and the user stays logged in.";

    /** Gives every text the same vector, unless it is broken. */
    private static final class Toy implements Embedder {
        volatile boolean broken;

        @Override
        public String model() {
            return "toy";
        }

        @Override
        public float[] embed(String text) {
            if (broken) {
                throw new UnsatisfiedLinkError("no libtoy");
            }
            return new float[] {1, 0};
        }
    }

    private final MemoryStore store = new MemoryStore();
    private final Toy toy = new Toy();

    @AutoClose
    private final FakeContext kcp = new FakeContext().offer(IndexStore.class, store);

    @Test
    void theBundledModelAnswersADescriptionAndLeavesExactQueriesToTheKeywords() {
        kcp.start(new SemanticSearchPlugin());
        put("outputs", REFRESH);
        put("outputs", "Prune the quince in February, before its buds open.");
        kcp.runJobs();

        assertThat(found("authentication flow")).containsExactly(REFRESH);
        for (String exact : List.of("\"authentication flow\"", "authenticationFlow", "zqxvbrk")) {
            assertThat(found(exact)).as(exact).isEmpty();
        }
    }

    @Test
    void notesAreEmbeddedBeforeConversationsAndThoseBeforeOutput() {
        startWithTheToy();
        List.of("outputs", "sessions", "knowledge").forEach(collection -> put(collection, "from " + collection));

        kcp.runJobs();

        assertThat(store.embedded()).containsExactly("from knowledge", "from sessions", "from outputs");
    }

    @Test
    void aBrokenEmbedderIsReportedAndTriedAgainAfterFiveMinutes() throws Exception {
        startWithTheToy();
        put("outputs", REFRESH);
        toy.broken = true;

        assertThatThrownBy(this::backfill).isInstanceOf(BadInputException.class).hasMessageContaining("no libtoy");
        assertThat(fault().what()).contains("keywords alone", "no libtoy");

        toy.broken = false;
        kcp.runJobs();
        assertThat(store.embedded()).isEmpty();
        kcp.advance(Duration.ofMinutes(6));
        kcp.runJobs();
        assertThat(store.embedded()).containsExactly(REFRESH);
    }

    @Test
    void switchedOffItFindsNothingRefusesABackfillAndIsNoFault() throws Exception {
        startWithTheToy();
        put("outputs", REFRESH);
        assertThat(backfill().text()).contains("1 of 1 passage, with toy");
        assertThat(found("authentication flow")).containsExactly(REFRESH);

        kcp.set("embeddings.enabled", "false");

        assertThat(found("authentication flow")).isEmpty();
        assertThatThrownBy(this::backfill)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("embeddings.enabled");
        assertThat(fault())
                .isEqualTo(HealthCheck.Fault.notice("search by meaning is off, since embeddings.enabled is false"));
    }

    private void startWithTheToy() {
        kcp.offer(Embedder.class, toy).start(new SemanticSearchPlugin());
    }

    private void put(String collection, String text) {
        kcp.index()
                .put(List.of(new Document("d" + text.hashCode(), collection, "", text, Instant.EPOCH, "", Map.of())));
    }

    private List<String> found(String query) {
        return kcp.search().find(Query.of(query)).stream().map(Hit::snippet).toList();
    }

    private Reply backfill() {
        return kcp.call("embed-backfill", new Backfill.NoArguments());
    }

    private HealthCheck.Fault fault() throws Exception {
        return kcp.services(HealthCheck.class).getFirst().check(kcp.home()).getFirst();
    }
}
