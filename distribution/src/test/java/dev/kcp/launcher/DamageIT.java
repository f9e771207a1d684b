package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Databases;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DamageIT {
    private static final String CONFIG = "embeddings: {enabled: false}\n";

    private static final int SESSIONS = 40;

    @RegisterExtension
    final Sandbox box = new Sandbox();

    private final List<Transcript> sessions = new ArrayList<>();

    /** Loading the model would take most of a short test's time. */
    @BeforeEach
    void switchEmbeddingsOff() throws Exception {
        box.write("config.yaml", CONFIG);
    }

    @Test
    void oneHomeOutlastsEachKindOfDamageInTurn() throws Exception {
        fill();
        textThatIsGarbledInsideASoundPageDoesNotStopTheIndex();
        Transcript secret = new Transcript(box, "secret", box.project).prompt("about the zebrafish");
        box.kcp("scan").ok();
        box.kcp("forget", secret.id).ok();
        aTruncatedArchiveIsFilledAgainAndWhatWasForgottenStaysSo(0.6, secret);
        aTruncatedArchiveIsFilledAgainAndWhatWasForgottenStaysSo(0.001, secret);
        aDatabaseFromANewerKcpIsRefusedUntouchedAndHooksPass();
    }

    @Test
    void aBadPageCostsOnlyItsRowsAndThoseAreReadAgainFromTheirSources() throws Exception {
        fill();
        JsonNode before = box.kcp("stats", "--json").json().get("memory");
        Files.delete(sessions.getFirst().file);
        Files.delete(sessions.getLast().file);
        box.kcp("daemon", "stop").ok();
        List<String> leaves = Databases.run(
                box,
                "archive",
                "SELECT pageno FROM dbstat WHERE name = 'documents' AND pagetype = 'leaf' ORDER BY path");
        overwrite(leaves.get(leaves.size() / 3));
        overwrite(leaves.get(leaves.size() / 2));
        byte[] damaged = Files.readAllBytes(Databases.file(box, "archive"));

        assertThat(box.kcp("doctor").out()).contains("was damaged and set aside", "may have lost some of documents");
        box.kcp("scan").ok();

        assertAllIsFound();
        assertThat(box.kcp("stats", "--json").json().get("memory")).isEqualTo(before);
        assertThat(setAside()).hasBinaryContent(damaged);
        Databases.assertSound(box);
    }

    private void textThatIsGarbledInsideASoundPageDoesNotStopTheIndex() throws Exception {
        box.kcp("daemon", "stop").ok();
        Databases.run(
                box,
                "archive",
                "UPDATE documents SET text = x'00112233' WHERE id = '"
                        + sessions.get(3).key() + ":1'");
        Files.writeString(Databases.file(box, "index"), "not a database, ".repeat(1_000));

        await().atMost(Duration.ofSeconds(60)).untilAsserted(this::assertAllIsFound);
    }

    private void aTruncatedArchiveIsFilledAgainAndWhatWasForgottenStaysSo(double share, Transcript secret)
            throws Exception {
        box.kcp("daemon", "stop").ok();
        // What the damage before this one left must not pass for this one's.
        Files.delete(box.kcpHome().resolve("logs/faults.log"));
        try (var earlier = Files.newDirectoryStream(box.kcpHome().resolve("data"), "*.damaged-*")) {
            for (Path file : earlier) {
                Files.delete(file);
            }
        }
        try (FileChannel file = FileChannel.open(Databases.file(box, "archive"), StandardOpenOption.WRITE)) {
            file.truncate((long) (file.size() * share));
        }

        assertThat(box.shown("./build.sh", Payloads.build(900))).contains("compiling unit 900");
        assertThat(box.kcp("doctor").out()).contains("was damaged and set aside");
        box.kcp("scan").ok();
        box.kcp("knowledge", "add", "notes", "--label", "notes").ok();

        assertAllIsFound();
        assertThat(box.kcp("search", "zebrafish", "--json").ok()).doesNotContain(secret.id);
        assertThat(setAside()).exists();
    }

    private void aDatabaseFromANewerKcpIsRefusedUntouchedAndHooksPass() throws Exception {

        box.kcp("daemon", "stop").ok();
        Databases.run(box, "archive", "UPDATE schema_versions SET version = 99 WHERE name = 'kcp'");
        byte[] newer = Files.readAllBytes(Databases.file(box, "archive"));

        assertThat(box.shown("ls", "a.txt")).isEqualTo("a.txt");
        assertThat(box.kcp("stats").refusal()).contains("version 99", "install the newer version");
        assertThat(box.kcp("doctor").out()).contains("version 99");
        box.kcp("daemon", "stop").ok();

        assertThat(Databases.file(box, "archive")).hasBinaryContent(newer);
    }

    private void fill() throws Exception {
        var random = new Random(1);
        for (int n = 0; n < SESSIONS; n++) {
            sessions.add(new Transcript(box, "session " + n, box.project)
                    .at(Instant.parse("2026-03-01T12:00:00Z").plusSeconds(100L * n))
                    .prompt("look at " + needle(n))
                    .bash(
                            "./trace",
                            random.ints(300, 0, 9_999)
                                    .mapToObj(Integer::toString)
                                    .collect(joining(" "))));
        }
        box.kcp("scan").ok();
        Files.writeString(Files.createDirectory(box.project.resolve("notes")).resolve("a.md"), "The marmalade plan.");
        box.kcp("knowledge", "add", "notes", "--label", "notes").ok();
        box.shown("echo porcupine", "porcupine");
        assertAllIsFound();
    }

    private void assertAllIsFound() throws Exception {
        List<String> answers = box.pipe(
                        IntStream.range(0, SESSIONS).mapToObj(DamageIT::needle).collect(joining("\n")),
                        "search",
                        "--batch",
                        "--json")
                .ok()
                .lines()
                .toList();
        for (int n = 0; n < SESSIONS; n++) {
            assertThat(Payloads.JSON
                            .readTree(answers.get(n))
                            .at("/0/session_id")
                            .asText())
                    .as(needle(n))
                    .isEqualTo(sessions.get(n).id);
        }
        assertThat(box.kcp("search", "marmalade", "--in", "knowledge").ok()).contains("a.md");
        assertThat(box.kcp("events", "search", "porcupine", "--json").ok()).contains("echo porcupine");
    }

    private static String needle(int n) {
        return "needle" + (char) ('a' + n % 26) + "xq" + (char) ('a' + n / 26);
    }

    private void overwrite(String page) throws IOException {
        try (FileChannel file = FileChannel.open(Databases.file(box, "archive"), StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.wrap("junk".repeat(1_024).getBytes(UTF_8)), (Long.parseLong(page) - 1) * 4_096);
        }
    }

    private Path setAside() throws IOException {
        try (Stream<Path> files = Files.list(box.kcpHome().resolve("data"))) {
            return files.filter(file -> file.toString().matches(".*archive\\.damaged-\\d+\\.db"))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
