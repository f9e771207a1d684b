package dev.kcp.plugins.transcriptindex.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.Stop;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ScanTest {
    @AutoClose
    final History history = new History();

    private final SessionFile session = history.session("first");

    @Test
    void aTornLineWaitsForItsRestAndNothingIsCountedTwice() throws Exception {
        String line = session.prompt("Begin").prompt("Go on").line("user", Map.of("content", "größe of the wombat"));
        session.append(line.substring(0, line.length() - 12));
        assertThat(history.scan().problems()).isEmpty();
        assertThat(history.search("wombat")).isEmpty();

        session.append(line.substring(line.length() - 12));
        for (int block = 1; block <= 19; block++) {
            session.reply("msg_1", block == 19 ? 70 : 7, Map.of("type", "thinking", "thinking", "hmm"));
        }
        assertThat(history.scan().bytes()).isLessThan(Files.size(session.file));
        assertThat(history.scan().files()).isZero();
        assertThat(history.scan(true, true).files()).isOne();

        JsonValue listed = history.data("list", Map.of()).items().getFirst();
        assertThat(listed.get("turn_count").number()).isEqualTo(3);
        assertThat(listed.get("tokens").fields()).containsEntry("input", 10).containsEntry("output", 70);
        assertThat(history.text(session.key())).isEqualTo("> Begin\n\n> Go on\n\n> größe of the wombat\n");
    }

    @Test
    void aFileAsAnEditorSavesItReadsTheSameAndABadLineCostsOnlyItself() throws Exception {
        session.prompt("One")
                .append("not json\n{\"type\":\"new-kind\",\"message\":7}\n")
                .answer("Two");
        Files.writeString(
                session.file, "\uFEFF" + Files.readString(session.file).strip().replace("\n", "\r\n\r\n"));

        assertThat(history.scan().problems()).singleElement().asString().startsWith(session.file + ": skipped 1 line");
        assertThat(history.text(session.key())).isEqualTo("> One\n\n* Two\n");
    }

    @Test
    void aLineOver32MegabytesIsSkippedAndWhatFollowsItIsKept() throws Exception {
        session.append("{\"type\":\"user\",\"message\":{\"content\":\"" + "x".repeat(33 << 20) + "\"}}\n")
                .prompt("The last word");

        assertThat(history.scan().problems()).singleElement().asString().contains("skipped 1 line", "over 32 MB");
        assertThat(history.text(session.key())).isEqualTo("> The last word\n");
    }

    @Test
    void aRecordWithAnImpossiblePathOrTimeCostsNothingElse() throws Exception {
        session.with("cwd", "/a/HALF");
        session.append(session.line("user", Map.of("content", "The first")).replace("HALF", "\\ud83d"))
                .with("cwd", "/project");
        session.append(session.line("user", Map.of("content", "The second")).replace("2026-03-01", "+999999999-01-01"));

        history.scan();

        assertThat(history.text(session.key())).contains("The first", "The second");
    }

    @Test
    void subagentsThatWereLeftOutAreReadByALaterScan() throws Exception {
        session.prompt("Begin").subagent("a0123456789").prompt("Look around");

        history.scan(false, false);
        assertThat(history.text("a0123456")).isEmpty();

        history.scan();
        assertThat(history.text("a0123456")).isEqualTo("> Look around\n");
    }

    @Test
    void onlyTheFolderThatTheVariableNamesIsScanned() throws Exception {
        session.prompt("In the usual folder");
        Path elsewhere = history.kcp.home().resolve("elsewhere");
        history.kcp.variable("CLAUDE_CONFIG_DIR", elsewhere.toString());
        var moved = new SessionFile(history.kcp.json(), elsewhere, "moved").prompt("In the named folder");

        history.scan();

        assertThat(history.call("list", Map.of()).text()).hasLineCount(1).startsWith(moved.key());
    }

    @Test
    void theJobScansAgainAfterHalfAnHour() throws Exception {
        history.scan();
        session.prompt("Begin");

        history.kcp.advance(Duration.ofMinutes(29));
        history.runScanJob();
        assertThat(history.text(session.key())).isEmpty();

        history.kcp.advance(Duration.ofMinutes(1));
        history.runScanJob();
        assertThat(history.text(session.key())).isEqualTo("> Begin\n");
    }

    @Test
    void aReaderThatComesLaterDoesNotWaitThatLong() throws Exception {
        history.scan();
        history.write(".other/chat.txt", "Feed the narwhal\n");
        history.kcp.offer(TranscriptReader.class, new LineReader());

        history.runScanJob();

        assertThat(history.text("other-1")).isEqualTo("> Feed the narwhal\n");
    }

    @Test
    void aHookKeepsItsSessionAndItsSubagentsCurrentForTenMinutesInAnyFolder() throws Exception {
        var live = new SessionFile(history.kcp.json(), history.kcp.home().resolve("elsewhere"), "live").prompt("Begin");
        history.kcp.raise(new Stop(new Session(live.id, null, History.PROJECT, live.file)));

        live.answer("Written after the hook: kookaburra")
                .subagent("a0123456789")
                .prompt("Find the cassowary");
        assertThat(history.search("kookaburra")).containsExactly(live.key() + ":1");
        history.kcp.advance(Duration.ofMinutes(11));
        assertThat(history.call("agents search", Map.of("query", "cassowary")).text())
                .startsWith("a0123456:1");

        live.answer("Too late: emu");
        assertThat(history.search("emu")).isEmpty();
    }

    /** An agent each of whose lines is a prompt. */
    private static final class LineReader implements TranscriptReader {
        @Override
        public String name() {
            return "other";
        }

        @Override
        public List<Path> folders(Map<String, String> environment) {
            return List.of(Path.of(environment.get("HOME"), ".other"));
        }

        @Override
        public boolean isTranscript(Path file) {
            return true;
        }

        @Override
        public Parser open(Path file) {
            return line -> List.of(new Entry.Prompt(new Origin("other-1", "", "/sea", "", "", null), line, line));
        }
    }
}
