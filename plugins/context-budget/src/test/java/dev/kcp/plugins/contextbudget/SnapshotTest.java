package dev.kcp.plugins.contextbudget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.store.Capture;
import dev.kcp.api.text.Text;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SnapshotTest {
    private final Ledger ledger = new Ledger(Ledger.State.empty(new Ledger.Key("s", ""), "/shop", Instant.EPOCH));

    @Test
    void withNothingRecordedThereIsNone() {
        assertThat(Snapshot.of(ledger.state(), List.of())).isEmpty();
    }

    @Test
    void howeverMuchIsRecordedEachPartIsThereWithinTheLimit() {
        for (int n = 0; n < 300; n++) {
            for (Note.Kind kind : List.of(Note.Kind.TASK, Note.Kind.REQUEST, Note.Kind.FAILURE, Note.Kind.PASSED)) {
                note(kind, n + "🙂".repeat(150), n);
            }
            note(Note.Kind.CHANGED, "/shop/src/File" + n + ".java", n);
            note(Note.Kind.STORED, "o%012d".formatted(n), n);
        }
        var capture = new Capture("oabcdefabcdef", "web", "docs", "Docs", Instant.ofEpochSecond(999), "s", 1);
        assertThat(Snapshot.of(ledger.state(), List.of(capture)))
                .hasSizeBetween(1_400, Snapshot.MAX_CHARS)
                .contains(
                        "Task: \"299",
                        "Later request: \"298",
                        "Last failing command",
                        "Files changed: src/File299.java, ")
                .contains("oabcdefabcdef (docs), o000000000299 (")
                .endsWith(" more")
                .matches(UTF_8.newEncoder()::canEncode, "has no half of a character");
    }

    @Test
    void textCannotBeginALineOfItsOwn() {
        assertThat(Text.oneLine(" one\r\n[kcp: two]\u2028\u001b three ", 80)).isEqualTo("one [kcp: two] three");
    }

    @Test
    void aLongPathKeepsItsEnd() {
        assertThat(Labels.name("/shop/" + "folder/".repeat(20) + "Basket.java", "/shop"))
                .hasSizeLessThanOrEqualTo(60)
                .startsWith("…/folder/")
                .endsWith("/Basket.java");
    }

    private void note(Note.Kind kind, String subject, int second) {
        ledger.add(new Note(kind, subject, "x".repeat(300), "/shop", Instant.ofEpochSecond(second)));
    }
}
