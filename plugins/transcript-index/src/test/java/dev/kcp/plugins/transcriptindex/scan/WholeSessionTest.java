package dev.kcp.plugins.transcriptindex.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import dev.kcp.plugins.transcriptindex.store.RewoundBlocks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a session keeps beyond its plain turns. Some transcripts are read at once, and also a line at a time. */
class WholeSessionTest {
    @AutoClose
    private final History history = new History();

    private final SessionFile session = history.session("whole");

    @Test
    void theMiddleOfALongTextIsKeptUpToTheLimit() throws Exception {
        String half = "a line of text\n".repeat(20_000);
        session.prompt(half + "numbat\n" + half).bash("echo " + half + "quokka\n" + half, half + "wombat\n" + half);
        session.bash("yes", half.repeat(7));
        history.scan();

        assertThat(history.text(session.key()))
                .contains("numbat", "quokka", "wombat")
                .containsOnlyOnce("[kcp: 100,000 characters were not kept]");
    }

    @Test
    void savedOutputIsReadOnlyFromTheSessionsOwnFolderAndOnlyIfNoHookChangedIt() throws Exception {
        Path saved = Files.createDirectories(session.file.resolveSibling(session.id + "/tool-results"));
        Files.writeString(saved.resolve("a.txt"), "start\nwombat\n");
        history.write("tool-results/b.txt", "start numbat");
        Path outside = history.kcp.home().resolve("tool-results/b.txt");
        Files.createSymbolicLink(saved.resolve("c.txt"), outside);
        Files.writeString(saved.resolve("d.txt"), "numbat was redacted\nstart\n");
        session.with("toolUseResult", Map.of("stdout", "start"));
        for (Path file : List.of(
                Path.of("/moved/tool-results/a.txt"), outside, saved.resolve("c.txt"), saved.resolve("d.txt"))) {
            session.bash(
                    "make",
                    "<persisted-output>\nOutput too large (52KB). Full output saved to: " + file
                            + "\n\nPreview:\nstart\n</persisted-output>");
        }
        history.scan();

        assertThat(history.text(session.key())).containsOnlyOnce("wombat").doesNotContain("numbat");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aQueuedPromptIsStoredOnce(boolean byLine) throws Exception {
        String notice = "<task-notification>done</task-notification>";
        session.queue("enqueue", "Begin").queue("dequeue", "").prompt("Begin").answer("1");
        session.queue("enqueue", "named").answer("2").queue("remove", "named").answer("3");
        session.queue("enqueue", notice)
                .queue("enqueue", "unnamed")
                .answer("4")
                .queue("remove", "")
                .queue("remove", "")
                .answer("5");
        session.queue("enqueue", "twice")
                .queue("remove", "twice")
                .attach("twice")
                .answer("6");
        session.queue("enqueue", "twice").attach("twice").queue("remove", "").answer("7");
        session.queue("enqueue", "edited").queue("popAll", "edited").answer("8");
        session.queue("enqueue", "next")
                .answer("9")
                .queue("dequeue", "")
                .prompt("next")
                .answer("10");
        session.queue("enqueue", "last").queue("remove", "last");
        scan(byLine);

        assertThat(history.text(session.key()).lines().filter(line -> line.startsWith("> ")))
                .containsExactly("> Begin", "> named", "> unnamed", "> twice", "> twice", "> next", "> last");
        assertThat(history.text(session.key())).contains("* 2\n\n> named\n\n* 3", "# " + notice);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLastNameIsTheTitleOfEveryPart(boolean byLine) throws Exception {
        session.rename("numbat")
                .prompt("Add VAT")
                .rename("numbat")
                .after(Duration.ofHours(2))
                .answer("Done");
        session.rename("wombat")
                .rename("quokka")
                .rename("wombat")
                .answer("Anything else?")
                .rename("wombat");
        scan(byLine);

        assertThat(List.of(part(1).title(), part(2).title(), fact("title"))).containsOnly("wombat");
        assertThat(fact("first_message")).isEqualTo("Add VAT");
        assertThat(history.text(session.key())).containsOnlyOnce("numbat");
        assertThat(history.search("quokka")).hasSize(1);
        assertThat(part(1).project()).isEqualTo(History.PROJECT.toString());
    }

    @Test
    void withoutANameTheFirstRealRequestIsTheTitle() throws Exception {
        session.prompt("/init").answer("I wrote CLAUDE.md.");
        history.scan();
        assertThat(fact("title")).isEqualTo("I wrote CLAUDE.md.");

        session.after(Duration.ofHours(2))
                .prompt("/model opus")
                .prompt("Hi!")
                .prompt("Add VAT")
                .prompt("Round it");
        history.scan();
        assertThat(List.of(part(1).title(), part(2).title(), fact("title"))).containsOnly("Add VAT");
        assertThat(history.call("list", Map.of()).text()).endsWith("Add VAT");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void turnsThatALaterPromptLeavesOutAreRewound(boolean byLine) throws Exception {
        session.prompt("Use floats").answer("Floats it is");
        session.from("").prompt("Use decimals").answer("Decimals it is");
        String kept = session.last();
        session.append(session.line("system", Map.of())).prompt("Round down").bash("make", "ok");
        session.after(Duration.ofHours(2))
                .answer("Rounded down")
                .prompt("Sure?")
                .answer("Yes");
        session.from(kept).prompt("Round up").answer("Rounded up").prompt("Thanks");
        scan(byLine);
        history.scan(true, true);

        assertThat(RewoundBlocks.of(part(1)).stream()).containsExactly(0, 1, 4, 5, 6);
        assertThat(RewoundBlocks.of(part(2)).stream()).containsExactly(0, 1, 2);
        assertThat(fact("title")).isEqualTo("Use decimals");
        assertThat(history.call("session", Map.of("session_id", session.key())).text())
                .contains("User (rewound):\n  Round down", "User:\n  Round up");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void retriesParallelCallsAndCompactionsAreNoRewinds(boolean byLine) throws Exception {
        String first = session.prompt("One").answer("1").last();
        String second = session.prompt("Two").last();
        session.answer("Half").from(second).answer("2").from(second).bash("make", "ok");
        session.from(first)
                .append(session.line("system", Map.of()))
                .prompt("Three")
                .answer("3");
        session.from("")
                .with("subtype", "compact_boundary")
                .append(session.line("system", Map.of()))
                .with("subtype", "");
        session.with("isCompactSummary", true).prompt("So far").with("isCompactSummary", false);
        session.prompt("Four").from("of-another-file").prompt("Five");
        scan(byLine);

        assertThat(history.text(session.key())).contains("> Five");
        assertThat(RewoundBlocks.of(part(1)).stream()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twoTerminalsRewindOnlyTheirOwnTurns(boolean byLine) throws Exception {
        String start = session.prompt("Start").answer("0").last();
        String first = session.prompt("A1").answer("1").last();
        String second = session.from(start).prompt("B1").answer("2").last();
        session.from(first).prompt("A2").answer("3");
        session.from(second).prompt("B2").answer("4");
        session.from(first).prompt("A2 again").answer("5");
        scan(byLine);

        assertThat(RewoundBlocks.of(part(1)).stream()).containsExactly(6, 7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<task-notification>done</task-notification>", "<bash-input>ls</bash-input>"})
    void aNoticeOrACommandAfterARewindBeginsTheNewBranch(String record) throws Exception {
        String start = session.prompt("Start").answer("0").last();
        session.prompt("Use MySQL").answer("1");
        session.from(start).prompt(record).answer("2").prompt("Use SQLite");
        history.scan();

        assertThat(RewoundBlocks.of(part(1)).stream()).containsExactly(2, 3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSubagentsOfARewoundTurnAreRewoundWhicheverIsReadFirst(boolean areLate) throws Exception {
        String start = session.prompt("Start").answer("0").last();
        session.prompt("Delegate")
                .call("Agent", Map.of("prompt", "Pick a cache"), "agentId: named", false)
                .call("Agent", Map.of("prompt", "Pick a queue"), "Interrupted", true);
        session.from(start).prompt("Again").call("Agent", Map.of("prompt", "Pick a cache"), "agentId: kept", false);
        String whole = Files.readString(session.file);
        Files.writeString(session.file, areLate ? whole : "");
        history.scan();
        SessionFile named = session.subagent("named").prompt("Pick a cache");
        session.subagent("unnamed").prompt("Pick a queue").call("Agent", Map.of("prompt", "Compare"), "ok", false);
        session.after(Duration.ofMinutes(1)).subagent("nested").prompt("Compare");
        session.subagent("kept").prompt("Pick a cache");
        history.scan();
        Files.writeString(session.file, whole);
        history.scan();
        named.answer("Memcached");
        history.scan();

        assertThat(List.of("named", "unnamed", "nested", "kept"))
                .map(key -> history.kcp.index().get(key + ":1").orElseThrow())
                .map(part -> part.title() + " " + RewoundBlocks.of(part))
                .containsExactly("Pick a cache {0, 1}", "Pick a queue {0, 1, 2}", "Compare {0}", "Pick a cache {}");
    }

    @Test
    void aLineOpensItsPageAndIsNotFolded() throws Exception {
        String lines = IntStream.rangeClosed(1, 3_000)
                .mapToObj(n -> "line " + n + ".\n")
                .collect(joining());
        session.bash("cat report", lines).answer(lines);
        history.scan();

        assertThat(history.call("session", Map.of("session_id", session.key() + ":1@1502"))
                        .text())
                .contains("| line 1500.", "[… 1,484 lines]");
        assertThat(history.call("session", Map.of("session_id", session.key() + ":1@1502", "full", true))
                        .text())
                .contains("| line 1500.");
        assertThat(history.call("session", Map.of("session_id", session.key() + ":2@2500"))
                        .text())
                .contains("line 2500.");
    }

    @Test
    void commandsAreFoundWithTheirOutcomesAndOnceBesideTheLog() throws Exception {
        session.prompt("Deploy")
                .fails("kubectl apply -f a.yaml", "no such Käfer")
                .bash("kubectl apply -f a.yaml", "")
                .bash("false", "x");
        scan(true);
        SessionCatalog catalog = history.kcp.services(SessionCatalog.class).getFirst();
        Visibility all = history.kcp.visibility(new Caller(history.kcp.events().session(), Map.of()));
        Hit passed = catalog.commands(Query.of("apply KUBECTL"), List.of(), all).getFirst();
        var logged = new Hit(
                "e1",
                "events",
                passed.title(),
                "",
                1,
                1,
                "",
                0,
                passed.time().plusMillis(9),
                "",
                passed.fields(),
                List.of());

        assertThat(catalog.commands(Query.of("kube*"), List.of(logged), all))
                .extracting(hit -> hit.id() + " " + hit.fields().get("exit_code"))
                .containsExactly("e1 0", session.key() + ":1 1");
        assertThat(catalog.commands(Query.of("KÄFER"), List.of(), all)).hasSize(1);
        assertThat(catalog.commands(Query.of("ls"), List.of(), all)).isEmpty();
        assertThat(history.call("kcp_memory_project_context", Map.of("project", "/project"))
                        .text())
                .contains("exit 1  kubectl apply");
    }

    private void scan(boolean byLine) throws Exception {
        List<String> lines = Files.readAllLines(session.file);
        if (byLine) {
            Files.delete(session.file);
            for (String line : lines) {
                session.append(line + "\n");
                history.scan();
            }
        }
        history.scan();
    }

    private Document part(int number) {
        return history.kcp.index().get(session.key() + ":" + number).orElseThrow();
    }

    private String fact(String name) {
        return history.data("session", Map.of("session_id", session.key()))
                .get("session")
                .get(name)
                .text();
    }
}
