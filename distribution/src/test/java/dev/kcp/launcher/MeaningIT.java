package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.kcp.harness.PluginJar;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Checks search by meaning on the real index. The tests share a daemon, and each goes on from the text that the last one left. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MeaningIT {
    private static final String REFRESH =
            "When the access token expires, the client sends its refresh token and the user stays logged in.";

    /** Tells only whether a text has a fruit in it, and fails while the home has a file named {@code rotten}. */
    private static final String FRUITY = """
            public List<Service<?>> services() {
                return List.of(new Service<Embedder>(Embedder.class, new Embedder() {
                    public String model() { return "fruity"; }
                    public float[] embed(String text) {
                        if (context.home().resolve("rotten").toFile().exists()) throw new UnsatisfiedLinkError("no libfruit");
                        return text.matches(".*(quince|banana).*") ? new float[] {1, 0} : new float[] {0, 1};
                    }
                }));
            }""";

    @AutoClose
    private static final Sandbox box = new Sandbox();

    @BeforeAll
    static void store() throws Exception {
        box.kcp("index", "tokens", "-c", REFRESH).ok();
        box.kcp("index", "garden", "-c", "Prune the quince in February, before its buds open.")
                .ok();
    }

    @Test
    @Order(1)
    void theBackgroundAloneMakesAPassageFindableThatSharesNoWordWithTheQuery() throws Exception {
        await().atMost(Duration.ofSeconds(90))
                .untilAsserted(() -> assertThat(box.kcp("search", "authentication flow", "--explain")
                                .ok())
                        .contains(REFRESH, "near in meaning")
                        .doesNotContain("quince"));

        assertThat(box.kcp("search", "authentication flow", "--in", "sessions").ok())
                .isEqualTo("No hits.\n");
    }

    @Test
    @Order(2)
    void aForgottenSessionIsNotFoundByMeaningAlsoAfterARescan() throws Exception {
        var session = new Transcript(box, "forgotten", box.project).prompt("My kitten will not eat her dinner");
        box.kcp("scan").ok();
        box.kcp("embed-backfill").ok();
        assertThat(box.kcp("search", "cat refuses food").ok()).startsWith(session.key());

        box.kcp("forget", session.id).ok();
        box.kcp("scan", "--force").ok();
        box.kcp("embed-backfill").ok();

        assertThat(box.kcp("search", "cat refuses food").ok()
                        + box.kcp("search", "kitten").ok())
                .doesNotContain(session.key());
        assertThat(vectors()).isEqualTo(2);
    }

    @Test
    @Order(3)
    void oneQueryFindsASessionANoteAndAnOutputAlsoByRankFusionAndAfterARestart() throws Exception {
        new Transcript(box, "login", box.project)
                .prompt("Users are thrown out because the password check rejects their session cookie.");
        Files.writeString(
                Files.createDirectory(box.project.resolve("vault")).resolve("sso.md"),
                "Signing in goes through the identity provider, which verifies the credentials.");
        box.kcp("scan").ok();
        box.kcp("knowledge", "add", "vault", "--label", "vault").ok();
        box.kcp("embed-backfill").ok();
        box.kcp("daemon", "stop").ok();

        assertThat(box.kcp("embed-backfill", "--json").json().get("texts").asInt())
                .isZero();
        for (String fusion : List.of("rrf", "scores")) {
            box.write("config.yaml", "search:\n  fusion: " + fusion + "\n");
            assertThat(box.kcp("search", "authentication flow", "--json").json())
                    .map(hit -> hit.get("collection").asText())
                    .containsExactlyInAnyOrder("sessions", "knowledge", "outputs");
        }
    }

    @Test
    @Order(4)
    void equalTextHasOneVector() throws Exception {
        box.kcp("index", "copy", "-c", REFRESH).ok();

        assertThat(box.kcp("embed-backfill").ok()).contains("5 of 5 passages");
        assertThat(vectors()).isEqualTo(4);
    }

    @Test
    @Order(5)
    void aDroppedInEmbedderHasVectorsOfItsOwnAndKeywordsCarryOnWhenItBreaks() throws Exception {
        Path jar = PluginJar.of(FRUITY).dropInto(box, "fruity.jar");
        assertThat(box.kcp("embed-backfill").ok()).contains("5 of 5 passages, with fruity");
        assertThat(box.kcp("search", "banana authentication").ok())
                .contains("quince")
                .doesNotContain(REFRESH);

        box.write("rotten", "");
        assertThat(box.kcp("search", "prune the trees").ok()).contains("quince");
        assertThat(box.kcp("doctor").out()).contains("keywords alone", "no libfruit");

        Files.delete(jar);
        box.kcp("plugins", "disable", "semantic-search").ok();
        box.kcp("plugins", "enable", "semantic-search").ok();
        assertThat(box.kcp("search", "authentication flow").ok()).contains(REFRESH);
    }

    @Test
    @Order(6)
    void switchedOffItLeavesTheKeywordsAndForgettingStillRemovesEveryVector() throws Exception {
        box.write("config.yaml", "embeddings:\n  enabled: false\n");
        assertThat(box.kcp("search", "prune the trees").ok()).contains("quince");
        assertThat(box.kcp("doctor").out()).containsPattern("ok +semantic-search +search by meaning is off");

        box.kcp("forget", "--project", box.project.toString()).ok();

        assertThat(vectors()).isZero();
        box.write("config.yaml", "");
        assertThat(box.kcp("search", "authentication flow").ok()).isEqualTo("No hits.\n");
    }

    private int vectors() throws SQLException {
        try (Connection index = DriverManager.getConnection(
                        "jdbc:sqlite:" + box.kcpHome().resolve("data/index.db"));
                Statement statement = index.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM vectors")) {
            return count.getInt(1);
        }
    }
}
