package dev.kcp.plugins.transcriptindex.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SessionBriefTest {
    @AutoClose
    final History history = new History();

    private final SessionFile session = history.session("first");

    @Test
    void itGivesTheClosingQuestionAndSkipsPleasantries() throws Exception {
        session.prompt("Add VAT to the basket")
                .edit("Basket.java")
                .prompt("Great, now round half up")
                .answer(
                        "Perfect! Here's what I did:\r\n\r\n**Totals** now round half up.\n```\ncode?\n```\nShall I also round the invoices in this way? Hope this helps!")
                .prompt("Thanks!")
                .answer("You're welcome!")
                .prompt("commit this")
                .bash("git commit", "ok")
                .prompt("/model opus");
        history.session("greeting").after(Duration.ofDays(1)).prompt("hi").answer("Hello! How can I help?");
        assertThat(brief()).contains(session.key()).endsWith("""
                Topic: "Add VAT to the basket"
                Last request: "now round half up"
                Last answer: "Totals now round half up."
                Ended on: "Shall I also round the invoices in this way?"
                Changed: "Basket.java\"""");
    }

    @Test
    void itGivesTheStepsUnderAHeading() throws Exception {
        session.prompt("Plan the migration")
                .answer(
                        "The schema is ready.\n\n## Next steps\n1. Copy the rows.\n2. Drop the old table.\n\n## Files\nSee plan.md.");
        assertThat(brief()).contains("Ended on: \"Copy the rows. Drop the old table.\"");
    }

    @Test
    void itGivesAnInterruptedRequestItsTodosAndTheCommandThatFails() throws Exception {
        session.prompt("Port the parser")
                .call(
                        "TodoWrite",
                        Map.of(
                                "todos",
                                List.of(
                                        Map.of("content", "Port the lexer", "status", "completed"),
                                        Map.of("content", "Port the grammar", "status", "pending"))),
                        "ok",
                        false)
                .call("TaskCreate", Map.of("subject", "Measure"), "Task #1 created successfully: Measure", false)
                .call("TaskCreate", Map.of("subject", "Write docs"), "Task #2 created successfully: Write docs", false)
                .call("TaskUpdate", Map.of("taskId", "1", "status", "completed"), "Updated", false)
                .answer("The lexer is ported.")
                .fails("cd /project && npm test", "1 failed")
                .fails("grep test missing.txt", "No such file");
        assertThat(brief()).endsWith("""
                Left unanswered: "Port the parser"
                Stopped mid-work, after: "The lexer is ported."
                Unfinished todos: "Port the grammar; Write docs"
                Still failing: "npm test\"""");

        session.bash("npm test -- --all", "passed")
                .call("Bash", Map.of("command", "make"), "The user doesn't want to proceed", true)
                .answer("It is ported.");
        assertThat(brief()).doesNotContain("unanswered", "failing");
    }

    @Test
    void itIgnoresWhatWasRewound() throws Exception {
        session.prompt("Add VAT to the basket")
                .answer("VAT is added.")
                .prompt("Delete the basket")
                .answer("The basket is deleted.");
        history.scan();
        Document part = history.kcp.index().get(session.key() + ":1").orElseThrow();
        history.kcp
                .index()
                .put(List.of(new Document(
                        part.id(),
                        part.collection(),
                        part.title(),
                        part.text(),
                        part.time(),
                        part.project(),
                        Map.of("rewound", "2 3"))));
        assertThat(brief()).contains("VAT is added.").doesNotContainIgnoringCase("delete");
    }

    private String brief() throws Exception {
        history.scan();
        return String.join("\n", history.kcp.raise(history.kcp.events().start("startup")));
    }
}
