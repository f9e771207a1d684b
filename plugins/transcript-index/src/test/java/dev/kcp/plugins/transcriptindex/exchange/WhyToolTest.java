package dev.kcp.plugins.transcriptindex.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WhyToolTest {
    private static final String FIRST = "int total() {\n  return price * count;\n}\n";
    private static final String TAX = "int tax() {\n  return roundHalfUp(total() * rate);\n}\n";

    @AutoClose
    final History history = new History();

    private final Path folder = history.kcp.home().resolve("shop");
    private final Path file = folder.resolve("Basket.java");
    private final SessionFile session = history.session("one").with("cwd", folder.toString());

    @Test
    void aLineIsThatOfTheEditThatWroteItWhereverItHasMoved() throws Exception {
        write(session.prompt("Make a basket"), FIRST);
        session.prompt("What about tax?")
                .answer("The law wants it rounded half up.")
                .prompt("Do it")
                .answer("Adding the tax.");
        edit(session, FIRST, FIRST + "\n" + TAX, false).answer("The tax is in.");
        now("\uFEFF// Written by hand\n"
                + (FIRST + "\n" + TAX).replace("  ", "\t").replace("\n", "\r\n"));

        assertThat(why(":7"))
                .containsSubsequence("line 7", "The law wants", "Do it", "Adding the tax.", "The tax is in.")
                .doesNotContain("Make a basket");
        assertThat(why(":3")).contains("Make a basket").doesNotContain("Do it");
        assertThat(why(":4")).contains("Make a basket").doesNotContain("Do it");
        assertThat(why(":8")).contains("Do it").doesNotContain("Make a basket");
        assertThat(why(":1")).startsWith("No stored edit wrote");
        assertThat(why(":1-99")).containsSubsequence("lines 6-8", "Do it", "lines 2-4", "Make a basket");
        assertThat(why("")).containsSubsequence("Do it", "Make a basket");
    }

    @Test
    void aFailedEditAndARewriteThatKeptTheLineDidNotWriteIt() throws Exception {
        edit(session.prompt("Try the tax"), "missing", TAX, true);
        session.prompt("Start again")
                .call(
                        "Read",
                        Map.of("file_path", file.toString()),
                        "1\t" + TAX.strip().replace("\n", "\n2\t"),
                        false);
        write(session, FIRST + TAX);
        now(FIRST + TAX);

        assertThat(why(":5")).startsWith("No stored edit wrote");
        assertThat(why("")).contains("Start again").doesNotContain("Try the tax");
    }

    @Test
    void anAnswerIsQuotedOnlyIfItEndedTheTurnAndAHeadingKeepsItsText() throws Exception {
        write(session.prompt("Make a basket"), FIRST);
        session.answer("Now the docs:").bash("make docs", "Done").prompt("Stop, add the tax first");
        edit(session, FIRST, FIRST + TAX, false)
                .answer("All is well. ".repeat(40) + "\n\n**Basket.java:**\n\n- It rounds as the law wants.");
        now(FIRST + TAX);

        assertThat(why(":2")).contains("Make a basket").doesNotContain("Now the docs");
        assertThat(why(":5")).contains("**Basket.java:** - It rounds as the law wants.");
    }

    @Test
    void anEditInsideALineCounts() throws Exception {
        edit(session.prompt("Round it"), "floor", "roundHalfUp", false);
        now(TAX);

        assertThat(why(":2")).contains("Round it");
    }

    @Test
    void aSubagentsEditInAWorktreeComesWithTheUsersRequest() throws Exception {
        session.prompt("We need tax").call("Task", Map.of("prompt", "Write the tax method"), "Done", false);
        session.subagent("a1b2c3d4e5")
                .prompt("Write the tax method")
                .call(
                        "Write",
                        Map.of("file_path", folder + "/.claude/worktrees/tax/Basket.java", "content", TAX),
                        "Written",
                        false);
        now(TAX);

        assertThat(why(":2")).containsSubsequence("Request:", "We need tax", "Task:", "Write the tax method");
    }

    @Test
    void aWriteThatIsStoredOnceCountsEachTime() throws Exception {
        String content = TAX + "// padding\n".repeat(900);
        write(session.prompt("First time"), content);
        history.scan();
        write(
                history.session("two")
                        .with("cwd", folder.toString())
                        .after(Duration.ofDays(1))
                        .prompt("Second time"),
                content);
        now(content);

        assertThat(history.text(history.session("two").key())).contains("as in");
        assertThat(why(":2")).containsSubsequence("Second time", "First time");
    }

    @Test
    void aPatchGivesTheHunksOfItsFile() {
        String patch =
                "*** Begin Patch\n*** Update File: a.py\n@@ def f():\n keep\n-old\n+new\n*** Add File: b.py\n+other\n*** End Patch";

        assertThat(Replacement.of(patch, "a.py"::equals, ""))
                .containsExactly(new Replacement("keep\nold", "keep\nnew"));
    }

    @Test
    void whatCannotBeAnsweredIsRefused() throws Exception {
        assertThatThrownBy(() -> why(":1")).hasMessageContaining("there is no file");
        now(TAX);

        assertThat(why("")).startsWith("No stored edit changed");
        assertThatThrownBy(() -> why(":4")).hasMessageContaining("has 3 lines");
        assertThatThrownBy(() -> why(":0")).hasMessageContaining("counted from 1");
        assertThatThrownBy(() -> why(":x")).hasMessageContaining("give a file");
    }

    @Test
    void aRewoundEditCountsIfItsLinesAreThereOrNoOtherEditIs() throws Exception {
        String start = session.prompt("Start").answer("Ready").last();
        write(session.prompt("Add the tax"), TAX);
        session.from(start).prompt("Go on");
        now(TAX);

        assertThat(List.of(why(":2"), why("")))
                .allSatisfy(text -> assertThat(text).contains("(rewound)", "Add the tax"));

        write(session, FIRST);
        now(FIRST);

        assertThat(List.of(why(":2"), why("")))
                .allSatisfy(text -> assertThat(text).contains("Go on").doesNotContain("rewound"));
    }

    private void write(SessionFile to, String content) throws IOException {
        to.call("Write", Map.of("file_path", file.toString(), "content", content), "Written", false);
    }

    private SessionFile edit(SessionFile to, String before, String after, boolean failed) throws IOException {
        return to.call(
                "Edit",
                Map.of("file_path", file.toString(), "old_string", before, "new_string", after),
                "Result",
                failed);
    }

    private void now(String text) throws Exception {
        history.write("shop/Basket.java", text);
        history.scan();
    }

    private String why(String lines) {
        return history.call("why", Map.of("file", file + lines)).text();
    }
}
