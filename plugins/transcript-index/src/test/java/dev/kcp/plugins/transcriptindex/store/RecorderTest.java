package dev.kcp.plugins.transcriptindex.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.SessionArchive;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RecorderTest {
    @AutoClose
    final History history = new History();

    private final SessionFile session = history.session("first");

    @Test
    void bookkeepingAndEchoesAreNotKept() throws Exception {
        session.prompt("<ide_opened_file>quokka</ide_opened_file>Deploy")
                .prompt("<command-name>/clear</command-name><command-args></command-args>")
                .call("mcp__plugin_kcp_kcp__kcp_search", Map.of("query", "quokka"), "a hit about a quokka", false)
                .bash("kcp search quokka | head", "a hit about a quokka")
                .answer("The numbat is deployed");

        history.scan();

        assertThat(history.text(session.key())).isEqualTo("> Deploy\n\n* The numbat is deployed\n");
    }

    @Test
    void aLineThatOnlyMentionsKcpOrDoesOtherWorkIsKept() throws Exception {
        session.bash("git commit -m 'wip; kcp search works'", "committed")
                .bash("make test; kcp stats", "tested")
                .bash("cd x && kcp search word | head", "echoed");

        history.scan();

        assertThat(history.text(session.key())).contains("committed", "tested").doesNotContain("echoed");
    }

    @Test
    void aHugeMessageKeepsItsEndsAndIsStoredOnce() throws Exception {
        String huge = "first " + "row ".repeat(510_000) + "last";
        var copies = new ArrayList<SessionFile>();
        for (int n = 0; n < 3; n++) {
            copies.add(history.session("copy" + n).prompt(huge));
        }

        history.scan();

        assertThat(history.call("kcp_memory_stats", Map.of()).text()).contains("3 sessions");
        List<String> texts =
                copies.stream().map(copy -> history.text(copy.key())).toList();
        assertThat(texts)
                .filteredOn(text -> !text.startsWith("> [kcp: as in "))
                .singleElement()
                .asString()
                .startsWith("> first row")
                .contains("[kcp: 40,010 characters were not kept]")
                .endsWith("row last\n")
                .hasSizeLessThan(2_000_100);
    }

    @Test
    void aRepeatedResultOutlivesTheSessionThatHeldIt() throws Exception {
        String output = "built ".repeat(200).strip();
        session.bash("make", output);
        history.scan();
        SessionFile second = history.session("second").bash("make", output);
        history.scan();
        assertThat(history.text(second.key())).isEqualTo("$ make\n\n= [kcp: as in " + session.key() + ":1]\n");

        history.kcp.forget(session.id);
        history.scan(true, true);

        assertThat(history.text(session.key())).isEmpty();
        assertThat(history.text(second.key())).isEqualTo("$ make\n\n= " + output + "\n");
    }

    @Test
    void aPartEndsAfterAnHourOrOnAnotherBranch() throws Exception {
        session.prompt("one")
                .prompt("two")
                .after(Duration.ofHours(2))
                .prompt("three")
                .with("gitBranch", "dev")
                .prompt("four");

        history.scan();

        assertThat(Stream.of("one", "two", "three", "four").flatMap(word -> history.search(word).stream()))
                .map(id -> id.replace(session.key(), ""))
                .containsExactly(":1", ":1", ":2", ":3");
    }

    @Test
    void aTranscriptTakesThePlaceOfWhatWasImported() throws Exception {
        SessionArchive archive = history.kcp.services(SessionArchive.class).getFirst();
        var origin = new Origin(session.id, "", "/project", "", "", Instant.parse("2026-03-02T00:00:00Z"));
        List<Entry> imported = List.of(new Entry.Prompt(origin, "1", "The gist"));
        assertThat(archive.add("old-tool", imported, 5)).isTrue();
        assertThat(history.text(session.key())).isEqualTo("> The gist\n");

        session.prompt("The whole");
        history.scan();

        assertThat(archive.add("old-tool", imported, 5)).isFalse();
        assertThat(history.text(session.key())).isEqualTo("> The whole\n");
    }
}
