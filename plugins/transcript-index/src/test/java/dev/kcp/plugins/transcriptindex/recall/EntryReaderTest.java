package dev.kcp.plugins.transcriptindex.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EntryReaderTest {
    private static final String LOG = "a line of the log\n".repeat(100).strip();

    @AutoClose
    final History history = new History();

    private final SessionFile session = history.session("one");

    @Test
    void aConversationComesBackInOrderWithTheTextsThatItOnlyPointsTo() throws Exception {
        history.session("earlier").bash("make", LOG);
        history.scan();
        session.prompt("Build")
                .bash("true", "fine")
                .bash("make", LOG)
                .call("Read", Map.of("file_path", "/a"), "gone", true);
        history.scan();
        assertThat(history.text(session.key())).contains("[kcp: as in ");

        List<Entry> entries = entries();
        assertThat(entries.stream().filter(Entry.Usage.class::isInstance)).hasSize(3);
        assertThat(entries.getFirst()).isInstanceOf(Entry.Prompt.class);
        assertThat(entries.stream().filter(Entry.Result.class::isInstance).map(Entry.Result.class::cast))
                .map(result -> callOf(result, entries).text() + ": " + result.text())
                .containsExactly("true: fine", "make: " + LOG, "/a: gone");
    }

    @Test
    void whereVersionOneKeptOnlySizesTheCacheIsTakenToBeWarm() throws Exception {
        session.answer("One").prompt("More").answer("Two");
        history.scan();
        history.database.write(
                transaction -> transaction.update("UPDATE transcript_index_growth SET sizes = '1:500 1:800'"));

        assertThat(entries().stream().filter(Entry.Usage.class::isInstance).map(Entry.Usage.class::cast))
                .map(usage -> List.of(usage.sent(), usage.cacheRead()))
                .containsExactly(List.of(500L, 0L), List.of(800L, 500L));
    }

    private List<Entry> entries() {
        SessionCatalog catalog = history.kcp.services(SessionCatalog.class).getFirst();
        return catalog.entries(catalog.find(session.key()));
    }

    private static Entry.Call callOf(Entry.Result result, List<Entry> entries) {
        return entries.stream()
                .filter(entry -> entry instanceof Entry.Call && entry.id().equals(result.id()))
                .map(Entry.Call.class::cast)
                .findFirst()
                .orElseThrow();
    }
}
