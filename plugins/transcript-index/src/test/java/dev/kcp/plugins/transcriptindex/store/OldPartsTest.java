package dev.kcp.plugins.transcriptindex.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import dev.kcp.plugins.transcriptindex.TranscriptIndexPlugin;
import dev.kcp.testkit.Events;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A home from before {@code tables-4.sql}: a scan's result is cut back to what was then stored, and migrated. */
class OldPartsTest {
    private static final String HALF = "a line of text\n".repeat(2_000);
    private static final String SHARED = "said twice\n".repeat(200);

    @AutoClose
    private final History history = new History();

    private final SessionFile session = history.session("old");

    @Test
    void aTranscriptAddsWhatWasLostInItsPlace() throws Exception {
        String start = session.prompt("/init").answer("Ready").last();
        session.prompt("Use floats").answer("Floats").from(start).prompt("Use decimals");
        session.queue("enqueue", "keep the index").queue("remove", "keep the index");
        session.bash("cat a", SHARED)
                .bash("cat report", HALF + "wombat".repeat(9) + "\n" + HALF)
                .bash("cat b", SHARED);
        session.queue("enqueue", "and test").queue("remove", "and test").attach("and test");
        session.rename("Money").fails("make", "no rule").answer("Done");
        String whole = Files.readString(session.file);
        storeAsBefore(whole);
        assertThat(history.text(session.key())).doesNotContain("wombat", "keep the index");

        Files.writeString(session.file, whole);
        history.scan();

        assertThat(history.text(session.key()))
                .contains("> Use decimals\n\n> keep the index\n\n$ cat a", "wombat", "# Session name: Money\n\n$ make")
                .containsOnlyOnce("and test")
                .containsOnlyOnce("$ cat report");
        Document first = history.kcp.index().get(session.key() + ":1").orElseThrow();
        assertThat(RewoundBlocks.of(first).stream()).containsExactly(2, 3);
        assertThat(first.title()).isEqualTo("Money");
        assertThat(history.kcp.index().get(session.key() + ":3")).isEmpty();
        assertThat(new Pointers(history.kcp.index(), history.database)
                        .resolve(session.key() + ":2", 1, "= [kcp: as in x]"))
                .startsWith("= said twice");
        assertThat(context())
                .containsOnlyOnce("exit 1  make")
                .containsOnlyOnce("cat report")
                .contains("8 turns");
    }

    @Test
    void whatTheTranscriptNoLongerHasStaysAndGetsItsTitleAndCommands() throws Exception {
        session.prompt("/init").bash("ls", "src");
        String rest = Files.readString(session.file);
        session.prompt("Add VAT")
                .bash("touch a", "")
                .answer("Next")
                .fails("make", "no rule")
                .answer("Done");
        storeAsBefore(Files.readString(session.file));
        String stored = history.text(session.key());

        Files.delete(session.file);
        history.scan();
        String fromArchive = context();
        Files.writeString(session.file, rest);
        history.scan();

        assertThat(history.text(session.key())).isEqualTo(stored);
        assertThat(List.of(fromArchive, context()))
                .allSatisfy(text -> assertThat(text)
                        .contains("turns  Add VAT", "exit 0  touch a")
                        .containsOnlyOnce("exit 1  make")
                        .containsOnlyOnce("exit 0  ls"));
    }

    @Test
    void anEntryWhoseHashWasMaskedIsNotStoredAgain() throws Exception {
        session.prompt("Add VAT")
                .bash("ls", "src")
                .answer("Next")
                .fails("make", "no rule")
                .answer("Done");
        storeAsBefore(Files.readString(session.file));
        String stored = history.text(session.key());
        history.database.write(
                transaction -> transaction.update("UPDATE transcript_index_seen SET hashes = '[masked]'"));

        history.scan();

        assertThat(history.text(session.key())).isEqualTo(stored);
        assertThat(context()).contains("3 turns").containsOnlyOnce("exit 1  make");
    }

    @Test
    void aTranscriptAddsTheErrorsThatWereNotFollowedThen() throws Exception {
        String missing = "bash: python: command not found";
        session.prompt("Run it").fails("python gen.py --all", missing).bash("python3 gen.py --all", "done");
        storeAsBefore(Files.readString(session.file));
        history.database.write(transaction -> transaction.update("DELETE FROM transcript_index_errors"));

        history.scan();

        assertThat(history.kcp.raise(history.kcp.events().after(Events.bash("python other.py"), missing, 127)))
                .singleElement()
                .asString()
                .contains("`python3` for `python`", session.key() + ":1");
    }

    @Test
    void callsThatRanSideBySideGetNoOutcomeFromStoredText() throws Exception {
        session.prompt("Check")
                .overtaken("cat plan", "the merger", "make", "no rule")
                .answer("Done");
        storeAsBefore(Files.readString(session.file));
        Files.delete(session.file);

        history.scan();

        assertThat(history.database.query(
                        "SELECT command || status || preview AS text FROM transcript_index_commands",
                        row -> row.text("text")))
                .containsExactly("cat plan", "make");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNoticeThatWasStoredAsAPromptIsStoredOnceAndIsNoTitle(boolean isGone) throws Exception {
        session.prompt("<bash-notification>ended</bash-notification>")
                .answer("Noted")
                .prompt("Add VAT")
                .answer("Done");
        String whole = Files.readString(session.file);
        storeAsBefore(whole.replace("<bash-", "<old-"));
        Document part = history.kcp.index().get(session.key() + ":1").orElseThrow();
        history.kcp.index().put(List.of(part.withText(part.text().replace("<old-", "<bash-"))));
        Files.writeString(session.file, isGone ? "" : whole);

        history.scan();

        assertThat(history.text(session.key())).containsOnlyOnce("<bash-notification>");
        assertThat(context()).contains("turns  Add VAT");
    }

    private String context() {
        return history.call("kcp_memory_project_context", Map.of("project", "/project"))
                .text();
    }

    private void storeAsBefore(String transcript) throws Exception {
        Files.write(
                session.file,
                transcript
                        .lines()
                        .filter(line -> !line.contains("queue-operation") && !line.contains("custom-title"))
                        .map(line -> line.replace("wombat".repeat(9), "[kcp: 54 characters were not kept]")
                                .replace("parentUuid", "unread"))
                        .toList());
        history.scan();
        try (InputStream script = TranscriptIndexPlugin.class.getResourceAsStream("tables-4.sql")) {
            List<String> updates = Stream.of(new String(script.readAllBytes(), UTF_8).split(";\n", -1))
                    .filter(statement -> statement.startsWith("UPDATE"))
                    .toList();
            history.database.write(transaction -> {
                transaction.update("DELETE FROM transcript_index_turns");
                transaction.update("DELETE FROM transcript_index_commands");
                transaction.update("UPDATE transcript_index_conversations SET title = '', title_rank = 0");
                updates.forEach(transaction::update);
            });
        }
    }
}
