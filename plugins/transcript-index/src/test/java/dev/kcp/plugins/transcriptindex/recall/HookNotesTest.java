package dev.kcp.plugins.transcriptindex.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import dev.kcp.testkit.Events;
import java.nio.file.Path;
import java.util.List;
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

    private List<String> pointers(Events events, String command, String error) {
        return history.kcp.raise(events.after(Events.bash(command), error, 1));
    }
}
