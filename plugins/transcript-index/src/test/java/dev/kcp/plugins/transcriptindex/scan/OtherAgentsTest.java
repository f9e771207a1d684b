package dev.kcp.plugins.transcriptindex.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.HitReader;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.store.Recorder;
import dev.kcp.support.LineSource;
import dev.kcp.testkit.Events;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OtherAgentsTest {
    private static final String FIRST = "019a1b2c-0001-7000-8000-00000000000a";
    private static final String SECOND = "019a1b2c-0002-7000-8000-00000000000b";
    private static final String WORK = """

            context\t<context> This is the client
            user\tMend the wombat
            run\tmake check\terror: no burrow\t2
            edit\tburrow.c
            """;

    @AutoClose
    final History history = new History();

    private final TabReader reader = new TabReader();

    @BeforeEach
    void offerTheReader() {
        history.kcp.offer(TranscriptReader.class, reader);
    }

    @Test
    void aNewRevisionReplacesWhatWasStoredOnce() throws Exception {
        history.write(".tabs/a", FIRST + WORK);
        history.scan();
        assertThat(list()).contains("<context>");

        reader.revision = 1;
        history.scan();

        assertThat(history.scan().files()).isZero();
        history.scan(true, true);
        assertThat(list()).hasLineCount(1).startsWith("019a1b2c  ").endsWith("Mend the wombat");
        assertThat(history.text("019a1b2c"))
                .startsWith("> Mend the wombat\n\n$ make check\n\n! Exit code 2")
                .containsOnlyOnce("make check");
        assertThat(history.search("client")).isEmpty();
        assertThat(history.database.query(
                        "SELECT * FROM transcript_index_commands",
                        row -> row.text("status") + " " + row.number("exit_code")))
                .containsExactly("failed 2");
        assertThat(history.call("history", Map.of("file", "/project/burrow.c")).text())
                .contains("changed", "from tabs");
        assertThat(history.data("list", Map.of())
                        .items()
                        .getFirst()
                        .get("tokens")
                        .fields())
                .containsEntry("input", 7);
    }

    @Test
    void aSubagentThatWasStoredAsASessionMovesToItsParent() throws Exception {
        history.write(".tabs/a", SECOND + "\t" + FIRST + "\nuser\tFind the numbat\n");
        history.write(".tabs/b", FIRST + WORK);
        history.scan();
        assertThat(list()).hasLineCount(2);

        reader.revision = 1;
        history.scan();

        assertThat(list()).hasLineCount(1).contains("wombat");
        assertThat(history.search("numbat")).hasSize(1);
        assertThat(history.call("agents list", Map.of("session", FIRST)).text()).contains("Find the numbat");
    }

    @Test
    void aSessionWhoseFileIsGoneStaysAndGetsTheTextThatItPointedTo() throws Exception {
        String run = "\nuser\tList them\nrun\tls\t" + "quokka ".repeat(200) + "\t0\n";
        history.write(".tabs/a", FIRST + "\ncontext\tIt moves the blocks" + run);
        history.scan();
        history.write(".tabs/b", SECOND + run);
        history.scan();
        assertThat(history.text("019a1b2c-0")).contains("[kcp: as in");

        Files.delete(history.kcp.home().resolve(".tabs/b"));
        reader.revision = 1;
        history.scan();

        assertThat(history.text("019a1b2c-0")).contains("quokka");
        assertThat(history.text("019a1b2c")).contains("[kcp: as in 019a1b2c-0:1]");
    }

    @Test
    void aReadingThatIsCutShortGoesOnWithoutClearingAgain() throws Exception {
        String prompts = IntStream.range(0, 30)
                .mapToObj(number -> "user\tRequest " + number + " word".repeat(20_000) + "\n")
                .collect(Collectors.joining());
        history.write(".tabs/a", FIRST + WORK + prompts);
        history.scan();
        reader.revision = 1;
        Transcript file =
                Transcript.below(history.kcp.home().resolve(".tabs"), reader).getFirst();
        var recorder = new Recorder(history.kcp, history.database);
        Survey.run(recorder, List.of(file));
        var pass = new ScanPass(recorder, true, _ -> Thread.currentThread().interrupt());
        assertThatThrownBy(() -> {
                    pass.read(file, recorder.cursor(file.id()).orElseThrow());
                    pass.finish();
                })
                .isInstanceOf(InterruptedException.class);

        history.scan();

        assertThat(list()).contains("31 turns").endsWith("Mend the wombat");
    }

    @Test
    void sessionsOfOneMinuteHaveIdsThatOpenThem() throws Exception {
        history.write(".tabs/a", FIRST + "\nuser\tThe first\n");
        history.scan();
        history.write(".tabs/b", SECOND + "\nuser\tThe second\n");
        history.scan();

        assertThat(history.call("session", Map.of("session_id", "019a1b2c")).text())
                .contains("tabs resume " + FIRST);
        for (String id : List.of("019a1b2c-0", "019a1b2c-0:1", "019a1b2c-0002", SECOND)) {
            assertThat(history.call("session", Map.of("session_id", id)).text()).contains("tabs resume " + SECOND);
        }
    }

    @Test
    void aCompressedFileIsReadAgainWhenItChanges() throws Exception {
        Path file = Files.createDirectories(history.kcp.home().resolve(".tabs")).resolve("a.gz");
        for (String text : List.of("\nuser\tOne\n", "\nuser\tOne\nuser\tTwo\n")) {
            try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
                out.write((FIRST + text).getBytes(UTF_8));
            }
            assertThat(history.scan().problems()).isEmpty();
        }
        assertThat(history.text("019a1b2c")).isEqualTo("> One\n\n> Two\n");

        Files.writeString(file, "not compressed");
        assertThat(history.scan().problems()).singleElement().asString().startsWith(file + " cannot be read");
    }

    @Test
    void aStreamEndsAtItsLimit() throws Exception {
        try (var lines = new LineSource(new ByteArrayInputStream("one\ntwo\n".getBytes(UTF_8)), false, 4)) {
            assertThat(lines.next().text()).isEqualTo("one");
            assertThat(lines.next()).isNull();
            assertThat(lines.isCut()).isTrue();
        }
    }

    @Test
    void theAgentIsNamedOnceAnotherIsInUse() throws Exception {
        history.session("own").prompt("Feed the wombat");
        history.scan();
        assertThat(list()).doesNotContain("from claude");

        reader.revision = 1;
        history.write(".tabs/a", FIRST + WORK);
        assertThat(list()).contains("from claude");
        history.scan();

        assertThat(list()).contains("from claude", "from tabs");
        assertThat(history.call("kcp_memory_search", Map.of("query", "wombat")).text())
                .contains("from claude", "from tabs");
        assertThat(history.call("why", Map.of("file", "/project/burrow.c")).text())
                .contains("from tabs");
    }

    @Test
    void aPointerAndAnOpenedExchangeNameTheirAgent() throws Exception {
        String error = "Error: Cannot find module 'left-pad'";
        reader.revision = 1;
        String repair = "\t1\nedit\tpackage.json\nrun\tnpm test | tail\tok\t0\n";
        history.write(".tabs/a", FIRST + "\nuser\tTest\nrun\tnpm test\t" + error + repair);
        history.scan();

        List<String> notes = history.kcp.raise(history.kcp.events().after(Events.bash("npm test"), error, 1));
        assertThat(notes).singleElement().asString().contains("(from tabs) had this error too");
        Document part = history.kcp.index().get("019a1b2c:1").orElseThrow();
        HitReader opener = history.kcp.services(HitReader.class).getFirst();
        assertThat(opener.around(part, 1, visibility()).orElseThrow()).contains("from tabs");
    }

    @Test
    void aCommandHasTheOutcomeOfItsSessionWhereItsEventHasNone() throws Exception {
        reader.revision = 1;
        history.write(".tabs/a", FIRST + WORK);
        history.scan();

        List<Hit> untold = commands(Map.of(Document.SESSION_ID, FIRST));
        assertThat(untold).hasSize(1);
        assertThat(untold.getFirst().fields()).containsEntry("status", "failed").containsEntry("exit_code", "2");
        List<Hit> told = commands(Map.of(Document.SESSION_ID, FIRST, "status", "failed"));
        assertThat(told).extracting(Hit::id).containsExactly("event");
    }

    private List<Hit> commands(Map<String, String> logged) {
        Instant time = Instant.parse("2026-03-01T12:00:00Z");
        var event = new Hit("event", "events", "make check", "", 1, 1, "", 0, time, "/project", logged, List.of());
        SessionCatalog catalog = history.kcp.services(SessionCatalog.class).getFirst();
        return catalog.commands(Query.of("make"), List.of(event), visibility());
    }

    private Visibility visibility() {
        return history.kcp.visibility(new Caller(history.kcp.events().session(), Map.of()));
    }

    private String list() {
        return history.call("list", Map.of()).text();
    }
}
