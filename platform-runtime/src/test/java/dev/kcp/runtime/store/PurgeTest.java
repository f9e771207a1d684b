package dev.kcp.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.hook.Session;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.store.large.RawOutput;
import dev.kcp.runtime.store.mask.ForgetRule;
import dev.kcp.runtime.store.mask.ForgetRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PurgeTest {
    private static final Path SHOP = Path.of("/shop");
    private static final Session SESSION = new Session("s", null, SHOP, null);
    private static final Instant THEN = Instant.parse("2026-03-01T00:00:00Z");

    @TempDir
    Path root;

    private Stores stores;

    @BeforeEach
    void open() {
        stores = new Stores(new Home(root).data(), InstantSource.fixed(THEN.plusSeconds(60)), _ -> {});
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void aProjectThatWasForgottenTwiceIsNotForgottenAgainByARepair() throws IOException {
        stores.forgotten().add(List.of(ForgetRule.project(SHOP, THEN)));
        stores.forgotten().add(List.of(ForgetRule.project(SHOP, THEN.plusSeconds(1))));
        stores.forgotten().settle();
        stores.forgotten().reinstate();
        assertThat(stores.forgotten().pending()).isEmpty();
    }

    @Test
    void anOldRuleForAProjectSparesWhatCameAfterIt() throws IOException {
        stores.documents().put(List.of(note("before", THEN), note("after", THEN.plusSeconds(1))));
        String original = stores.originals().keep(SESSION, "make", new byte[1]);
        String later = "{\"ts\":\"2026-03-02T00:00:00Z\",\"project_dir\":\"/shop\"}\n";
        Path log = Files.writeString(root.resolve("events.jsonl"), later.replace("03-02", "02-02") + later);

        purge(ForgetRule.project(SHOP, THEN));
        assertThat(stores.documents().feed().ids()).containsExactly("after");
        assertThat(stores.originals().read(original)).isPresent();
        assertThat(log).hasContent(later);

        purge(ForgetRule.project(SHOP, THEN).forAnyTime());
        assertThat(stores.documents().feed().ids()).isEmpty();
        assertThat(stores.originals().read(original)).isEmpty();
        assertThat(log).isEmptyFile();
    }

    @Test
    void aSubagentIsFoundByItsWholeIdUntilItsSessionIsForgotten() throws IOException {
        String agent = "019a1b2c-0002-7000-8000-00000000000b";
        Map<String, String> fields = Map.of(Document.SESSION_ID, "s", "agent_id", agent);
        var part = new Document("019a1b2c-0:1", "sessions", "", "> Dig", THEN, "/shop", fields, "s/019a", Set.of());
        stores.documents().put(List.of(part));
        assertThat(stores.documents().partOfSubagent(agent)).hasValue("019a1b2c-0:1");
        assertThat(stores.documents().partOfSubagent("another")).isEmpty();

        purge(ForgetRule.session("s", THEN));
        assertThat(stores.documents().partOfSubagent(agent)).isEmpty();
    }

    @Test
    void theRulesHoldWhileTheArchiveCannotBeRead() throws IOException {
        stores.forgotten().add(List.of(ForgetRule.text("zebrafish", THEN)));
        stores.archive().write(session -> session.update("UPDATE schema_versions SET version = 99"));
        close();
        open();
        String id = stores.originals().keep(SESSION, "make", "a zebrafish".getBytes(UTF_8));
        assertThat(stores.originals().read(id)).hasValue("a [forgotten]".getBytes(UTF_8));
    }

    @Test
    void thePartOfForgottenTextThatACutLeftGoesToo() throws IOException {
        RawOutput output = RawOutput.of("start\nthe zebrafish\nswims at dawn\n");
        String cut = stores.originals().keep(SESSION, "make", output, "start\nthe zebrafish\n[kcp: 1 line not shown]");
        String tooLong = stores.originals().keep(SESSION, "test", output, "x".repeat(100_001));
        stores.originals().keep(SESSION, "whole", output.text().getBytes(UTF_8));
        purge(ForgetRule.text("zebrafish swims", THEN));
        assertThat(stores.originals().replacements().latest(cut).orElseThrow())
                .startsWith("start\n")
                .endsWith("not shown]")
                .doesNotContain("zebrafish");
        assertThat(stores.originals().replacements().cuts(0, 10))
                .extracting(Monitor.Cut::id)
                .containsExactlyInAnyOrder(cut, tooLong);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Günther Öz     | {"to":"G\\u00fcnther \\u00D6z","n":1}   | {"to":"[forgotten]","n":1}
            a "b" c/d      | {"k":"a \\"b\\" c\\/d"}                 | {"k":"[forgotten]"}
            a "b" c/d      | "{\\"k\\":\\"a \\\\\\"b\\\\\\" c/d\\"}" | "{\\"k\\":\\"[forgotten]\\"}"
            door code      | "the door\\ncode is"                    | "the [forgotten]\\n is"
            zebrafish      | a zebra\033[1;31mfish\033[0m b          | a [forgotten]\033[1;31m\033[0m b
            zebrafish      | "zebra\\u001b[1mfish"                   | "[forgotten]\\u001b[1m"
            zebrafish      | zebra^[[32mfish                         | [forgotten]^[[32m
            Günther Öz     | ?q=G%C3%BCnther%20%C3%96z&n=1           | ?q=[forgotten]&n=1
            Günther Groß   | "G\\303\\274nther Gro\\303\\237.md"     | "[forgotten].md"
            Günther Groß   | b'G\\xc3\\xbcnther Gro\\xc3\\x9f'       | b'[forgotten]'
            Günther Groß   | G&uuml;nther Gro&szlig;!                | [forgotten]!
            Smith & Sons   | <b>Smith &amp; Sons</b>                 | <b>[forgotten]</b>
            C:\\new\\table | dir C:\\new\\table                      | dir [forgotten]
            zebrafish      | 100% of \\u12 &#x; zebra                | 100% of \\u12 &#x; zebra
            """)
    void textIsFoundAsToolsPrintIt(String forgotten, String printed, String left) {
        assertThat(new ForgetRules(List.of(ForgetRule.text(forgotten, THEN))).scrub(printed))
                .isEqualTo(left);
    }

    @Test
    void aMarkedColumnKeepsItsTextAlsoAfterARestartAndOthersLoseIt() throws IOException {
        stores.archive()
                .write(session -> session.script(
                        "CREATE TABLE t (kind TEXT, note TEXT); INSERT INTO t VALUES ('wiki', 'a wiki')"));
        stores.verbatimColumns().mark("t", List.of("kind"));
        stores.verbatimColumns().sync();
        close();
        open();
        stores.verbatimColumns().sync();
        stores.forgotten().add(List.of(ForgetRule.text("wiki", THEN)));
        purge(ForgetRule.text("wiki", THEN));
        stores.archive()
                .write(session ->
                        session.update("INSERT INTO t VALUES (?, ?)", new Database.Verbatim("wiki"), "a wiki"));
        assertThat(stores.archive().select("SELECT * FROM t", row -> row.text("kind") + ": " + row.text("note")))
                .containsExactly("wiki: a [forgotten]", "wiki: a [forgotten]");
    }

    @Test
    void anOldRuleSparesTheRowsOfANewerSession() throws IOException {
        stores.documents()
                .put(List.of(new Document(
                        "new:1",
                        "sessions",
                        "",
                        "x",
                        THEN.plusSeconds(1),
                        "/shop",
                        Map.of(Document.SESSION_ID, "new"))));
        stores.archive().write(session -> session.script("""
                CREATE TABLE t (session_id TEXT, project TEXT);
                INSERT INTO t VALUES ('old', '/shop'), ('new', '/shop'), ('old', '/other')"""));
        purge(ForgetRule.project(SHOP, THEN));
        assertThat(stores.archive().select("SELECT * FROM t", row -> row.text("session_id") + row.text("project")))
                .containsExactly("new/shop", "old/other");
    }

    @Test
    void aFolderIsForgottenInBothFormsOfUnicode() {
        assertThat(new ForgetRules(List.of(ForgetRule.project(Path.of("/caf\u00e9"), THEN)))
                        .coversFolder("/cafe\u0301/src", THEN))
                .isTrue();
    }

    @Test
    void theLinesOfAForgottenProjectAreFoundByTheFieldsThatTheirPluginDeclares() throws IOException {
        String old =
                "{\"session_id\":\"a\",\"where\":\"/shop/src\",\"ended\":\"2001-01-01T00:00:00Z\"}\n{\"session_id\":\"a\"}\n";
        String kept = """
                {"session_id":"a","where":"/other","project":"/shop"}
                {"where":"/shop","begun":"2001-01-01T00:00:00Z","ended":"2999-01-01T00:00:00Z"}
                """;
        Path file = Files.writeString(root.resolve("jobs.jsonl"), old + kept);
        Path rotated = Files.writeString(root.resolve("jobs.jsonl.1"), old + kept);

        purge(ForgetRule.project(SHOP, THEN));

        assertThat(file).content().isEqualTo(kept);
        assertThat(rotated).content().isEqualTo(kept);
    }

    @Test
    void theLinesOfAPluginThatWasRemovedStillGoWithTheirProject() throws IOException {
        String kept = "{\"ts\":\"2999-01-01T00:00:00Z\",\"project_dir\":\"/shop\"}\n";
        Path file = Files.writeString(
                root.resolve("left.jsonl"), "{\"ts\":\"2001-01-01T00:00:00Z\",\"project_dir\":\"/shop\"}\n" + kept);

        purge(ForgetRule.project(SHOP, THEN));

        assertThat(file).content().isEqualTo(kept);
    }

    private void purge(ForgetRule rule) throws IOException {
        var rules = new ForgetRules(List.of(rule));
        new LineFiles(new Home(root))
                .purge(
                        stores.masking().only(rules),
                        List.of(OwnedFile.named("jobs.jsonl", OwnedFile.Role.DATA)
                                .withLineFields("where", "ended")));
        new Purge(stores, rules).run();
    }

    private static Document note(String id, Instant time) {
        return new Document(id, "notes", id, id, time, "/shop/src", Map.of());
    }
}
