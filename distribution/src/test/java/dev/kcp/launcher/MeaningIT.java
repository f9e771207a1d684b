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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MeaningIT {
    private static final String REFRESH =
            "When the access token expires, the client sends its refresh token and the user stays logged in.";

    /** Tells only whether a text has a fruit in it. */
    private static final String FRUITY = """
            public List<Service<?>> services() {
                return List.of(new Service<Embedder>(Embedder.class, new Embedder() {
                    public String model() { return "fruity"; }
                    public float[] embed(String text) { %s }
                }));
            }""";

    @RegisterExtension
    final Sandbox box = new Sandbox();

    @BeforeEach
    void store() throws Exception {
        box.kcp("index", "tokens", "-c", REFRESH).ok();
        box.kcp("index", "garden", "-c", "Prune the quince in February, before its buds open.")
                .ok();
    }

    @Test
    void theBackgroundAloneMakesAPassageFindableThatSharesNoWordWithTheQuery() throws Exception {
        await().atMost(Duration.ofSeconds(90))
                .untilAsserted(() -> assertThat(box.kcp("search", "authentication flow", "--explain")
                                .ok())
                        .contains(REFRESH, "near in meaning")
                        .doesNotContain("quince"));

        for (String exact : List.of("\"authentication flow\"", "authenticationFlow", "zqxvbrk")) {
            assertThat(box.kcp("search", exact).ok()).isEqualTo("No hits.\n");
        }
        assertThat(box.kcp("search", "authentication flow", "--in", "sessions").ok())
                .isEqualTo("No hits.\n");
    }

    @Test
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
        for (String fusion : List.of("scores", "rrf")) {
            box.kcp("config", "set", "search.fusion", fusion).ok();
            assertThat(box.kcp("search", "authentication flow", "--json").json())
                    .map(hit -> hit.get("collection").asText())
                    .containsExactlyInAnyOrder("sessions", "knowledge", "outputs");
        }
    }

    @Test
    void equalTextHasOneVectorAndForgettingRemovesIt() throws Exception {
        box.kcp("index", "copy", "-c", REFRESH).ok();
        assertThat(box.kcp("embed-backfill").ok()).contains("3 of 3 passages");
        assertThat(vectors()).isEqualTo(2);

        box.kcp("forget", "--project", box.project.toString()).ok();

        assertThat(vectors()).isZero();
        assertThat(box.kcp("search", "authentication flow").ok()).isEqualTo("No hits.\n");
    }

    @Test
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
    void aDroppedInEmbedderHasVectorsOfItsOwnAndTheBundledOneComesBack() throws Exception {
        box.kcp("embed-backfill").ok();
        Path jar = PluginJar.of(FRUITY.formatted(
                        "return text.matches(\".*(quince|banana).*\") ? new float[] {1, 0} : new float[] {0, 1};"))
                .dropInto(box, "fruity.jar");

        assertThat(box.kcp("embed-backfill").ok()).contains("2 of 2 passages, with fruity");
        assertThat(box.kcp("search", "banana authentication").ok())
                .contains("quince")
                .doesNotContain(REFRESH);

        Files.delete(jar);
        box.kcp("plugins", "disable", "semantic-search").ok();
        box.kcp("plugins", "enable", "semantic-search").ok();
        assertThat(box.kcp("search", "authentication flow").ok()).contains(REFRESH);
    }

    @Test
    void whenItIsOffOrBrokenKeywordsCarryOnAndDoctorSaysWhy() throws Exception {
        PluginJar.of(FRUITY.formatted("throw new UnsatisfiedLinkError(\"no libfruit\");"))
                .dropInto(box, "fruity.jar");
        assertThat(box.kcp("embed-backfill").refusal()).contains("no libfruit");
        assertThat(box.kcp("search", "prune the trees").ok()).contains("quince");
        assertThat(box.kcp("doctor").out()).contains("keywords alone", "no libfruit");

        box.kcp("config", "set", "embeddings.enabled", "false").ok();
        assertThat(box.kcp("embed-backfill").refusal()).contains("embeddings.enabled");
        assertThat(box.kcp("search", "prune the trees").ok()).contains("quince");
        assertThat(box.kcp("doctor").out()).containsPattern("ok +semantic-search +search by meaning is off");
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
