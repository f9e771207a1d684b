package dev.kcp.plugins.transcriptindex.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Visibility;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import dev.kcp.testkit.Events;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HookNotesTest {
    private static final String ERROR = "Error: Cannot find module 'left-pad'\n    at load (/x/loader.js:12:3)";

    @AutoClose
    final History history = new History();

    private final SessionFile session = history.session("first");
    private final Events here = history.kcp.events();
    private final Events elsewhere = here.in(new Session("session-2", null, Path.of("/other"), null));

    @Test
    void aNewSessionIsToldBrieflyWhereItsProjectWasLeft() throws Exception {
        session.with("gitBranch", "b".repeat(200))
                .prompt("Begin " + "x".repeat(900))
                .edit("F".repeat(200))
                .prompt("Now \"ship\" " + "y".repeat(900))
                .answer("Shipped " + "z".repeat(900));
        history.scan();

        assertThat(history.kcp.raise(here.start("startup")))
                .singleElement()
                .asString()
                .hasSizeLessThanOrEqualTo(600)
                .contains(session.key(), "\"Now 'ship'", "\"Shipped");
        assertThat(history.kcp.raise(here.start("compact"))).isEmpty();
        assertThat(history.kcp.raise(elsewhere.start("startup"))).isEmpty();
        history.kcp.set("memory.session_brief", "false");
        assertThat(history.kcp.raise(here.start("startup"))).isEmpty();
    }

    @Test
    void anErrorThatASessionGotPastGetsOnePointerInItsProject() throws Exception {
        session.prompt("Test")
                .fails("npm test", ERROR)
                .bash("ls node_modules", "none")
                .bash("npm install left-pad", "added 1");
        history.scan();
        session.bash("npm test", "ok");
        history.scan();

        assertThat(pointers(elsewhere, "npm test", ERROR)).isEmpty();
        assertThat(pointers(here, "npm test", ERROR.replace("left-pad", "express")))
                .isEmpty();
        assertThat(pointers(here, "npm test", ERROR.replace("12:3", "40:1")))
                .singleElement()
                .asString()
                .hasLineCount(1)
                .contains(
                        "2026-03-0",
                        "ran `npm install left-pad`; then `npm test` passed",
                        "kcp show " + session.key() + ":1");
        assertThat(pointers(here, "npm test", ERROR)).isEmpty();
    }

    @Test
    void aFlakyAnEvadedAndAVagueErrorGetNone() throws Exception {
        String flaky = "error: the socket was refused by peer";
        String evaded = "error: no rule to build the docs";
        String vague = "BUILD FAILURE\n3 tests failed";
        session.fails("make flaky", flaky)
                .bash("make flaky", "ok")
                .fails("make stuck", evaded)
                .edit("Makefile")
                .bash("make stuck || true", "")
                .fails("make vague", vague)
                .edit("Makefile")
                .bash("make vague", "ok");
        history.scan();

        assertThat(pointers(here, "make flaky", flaky)).isEmpty();
        assertThat(pointers(here, "make stuck", evaded)).isEmpty();
        assertThat(pointers(here, "make vague", vague)).isEmpty();
    }

    @Test
    void aFailureBehindAPipeCountsAndSoDoesAPassThatIsTrimmedOtherwise() throws Exception {
        String error = "--- FAIL: TestPlan (0.00s)\n    plan_test.go:87: cannot sign the commit without a key\nFAIL";
        session.bash("cd /project\ngo test ./... 2>&1 | tail -20", error)
                .edit("wrong.go")
                .bash("go test ./... | tail", error)
                .edit("plan_test.go")
                .bash("go test ./... | tail -3", "ok");
        history.scan();

        assertThat(history.kcp.raise(here.after(Events.bash("cat old.log | head"), error, 0)))
                .isEmpty();
        assertThat(history.kcp.raise(here.after(Events.bash("go test ./plan | head"), error, 0)))
                .singleElement()
                .asString()
                .contains("that session edited plan_test.go; then `go test ./... | tail -3` passed");
    }

    @Test
    void aTaskThatFailsForAnotherReasonGetsNone() throws Exception {
        String output = "a.go:12:3: %s\n[lint] ERROR task failed";
        session.fails("just lint", output.formatted("this function is too long"))
                .edit("a.go")
                .bash("just lint", "ok");
        history.scan();

        assertThat(pointers(here, "just lint", output.formatted("make this string a constant")))
                .isEmpty();
        assertThat(pointers(here, "just lint", output.formatted("this function is too long")))
                .hasSize(1);
    }

    @Test
    void aRejectedWordPointsToTheRetryThatMendedIt() throws Exception {
        String missing = "bash: line 1: python: command not found";
        String unknown = "unknown flag: --stat";
        session.fails("python tools/gen.py --all", missing)
                .bash("python3 tools/gen.py --all", "done")
                .fails("gh pr diff --stat", unknown)
                .bash("make docs", "done");
        history.scan();

        assertThat(pointers(here, "python other.py", missing))
                .singleElement()
                .asString()
                .contains("with `python3` for `python`");
        assertThat(pointers(here, "gh pr diff --stat", unknown)).isEmpty();
    }

    @Test
    void aReplacementInQuotesIsGivenWholeAndAlone() throws Exception {
        String error = "(eval):1: == not found";
        String noMatch = "zsh: no matches found: --include=*.go";
        session.fails("wc a.go; echo ===; wc b.go", error)
                .bash("wc a.go; echo \"=== the rest ===\"; wc b.go", "3 a.go")
                .fails("grep -r \"tax\\|vat\" --include=*.go src", noMatch)
                .bash("grep -r \"tax\\|vat\" --include=\"*.go\" src", "a.go");
        history.scan();

        assertThat(pointers(here, "echo ===", error))
                .singleElement()
                .asString()
                .contains("with `\"=== the rest ===\"` for `===`");
        assertThat(pointers(here, "grep -r x --include=*.go", noMatch))
                .singleElement()
                .asString()
                .contains("with `--include=\"*.go\"` for");
    }

    @Test
    void aRetryThatReplacedAWordComesBeforeALaterOneThatDroppedIt() throws Exception {
        String error = "zsh: no matches found: --include=*.go";
        session.fails("grep -r tax --include=*.go .", error)
                .bash("grep -r tax --include='*.go' .", "a.go")
                .fails("grep -r vat --include=*.go .", error)
                .bash("grep -r vat .", "b.go");
        history.scan();

        assertThat(pointers(here, "grep -r net --include=*.go .", error))
                .singleElement()
                .asString()
                .contains("with `--include='*.go'` for");
    }

    @Test
    void onlyTheRejectedCommandOfALineCanBeRetriedAndNotByLookingAround() throws Exception {
        String missing = "bash: %s: command not found";
        session.fails("cd backend && pytest", missing.formatted("pytest"))
                .bash("cd backend && ls", "a.py")
                .fails("cd backend && tox", missing.formatted("tox"))
                .bash("cd backend && make", "ok")
                .fails("ruff a.py b.py", missing.formatted("ruff"))
                .bash("cat a.py b.py", "pass")
                .fails("cd backend && python a.py", missing.formatted("python"))
                .bash("cd backend && python3 a.py", "ok");
        history.scan();

        assertThat(List.of("pytest", "tox", "ruff", "python"))
                .flatMap(program -> pointers(here, program, missing.formatted(program)))
                .singleElement()
                .asString()
                .contains("with `python3` for `python`");
    }

    @Test
    void neitherNoteQuotesWhatAReadRuleWithholds() throws Exception {
        String other = ERROR.replace("left-pad", "express");
        session.prompt("Port the parser")
                .fails("make a", ERROR)
                .edit("vault/bid.md")
                .bash("make a", "ok")
                .fails("make b", other)
                .bash("sed -i s/a/" + "b".repeat(200) + "/ vault/bid.md", "done")
                .bash("make b", "ok")
                .edit("Parser.java")
                .fails("pytest vault/bid.py", "boom")
                .answer("The parser is ported.");
        history.scan();
        Events earlier = here.in(new Session("session-3", null, History.PROJECT, null));
        assertThat(List.of(ERROR, other))
                .flatMap(error -> pointers(earlier, "make", error))
                .hasSize(2);
        assertThat(history.kcp.raise(here.start("startup")).getFirst()).contains("bid.py", "bid.md");

        history.kcp.offer(Visibility.class, new Visibility() {
            @Override
            public Optional<Document> of(Document document) {
                return Optional.of(document.withText(document.text().replaceAll("(?m)^(. ).*vault/.*", "$1withheld")));
            }

            @Override
            public boolean allows(Path file) {
                return !file.startsWith("/project/vault");
            }
        });

        assertThat(List.of(ERROR, other))
                .flatMap(error -> pointers(here, "make", error))
                .isEmpty();
        assertThat(history.kcp.raise(here.start("startup")).getFirst())
                .contains("Parser.java")
                .doesNotContain("bid");
    }

    private List<String> pointers(Events events, String command, String error) {
        return history.kcp.raise(events.after(Events.bash(command), error, 1));
    }
}
