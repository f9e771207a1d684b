package dev.kcp.plugins.claudecode.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.transcript.ContextReader.Update;
import dev.kcp.api.transcript.ContextReader.Usage;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClaudeContextReaderTest {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

    @AutoClose
    final FakeContext kcp = new FakeContext();

    private final ClaudeContextReader reader = new ClaudeContextReader(new TranscriptParser(kcp.json()));
    private final Path transcript = kcp.home().resolve("s1.jsonl");
    private final Session main = new Session("s1", null, kcp.home(), transcript);

    @Test
    void onlyTheLastWholeReplyOfThisContextCounts() throws IOException {
        String next = reply(700_000);
        append(
                transcript,
                "\uFEFF{}\n" + "x".repeat(3_000_000) + "\n" + reply(100_000)
                        + reply(200_000).replace("\n", "\r\n\r\n")
                        + reply(900_000).replace("false", "true")
                        + reply(900_000).replace("assistant", "api-request-blob")
                        + "{\"type\":\"assistant\",\"message\":{\"usage\":{\"input_tokens\":0}}}\nno JSON, but \"usage\"\n"
                        + next.substring(0, next.length() - 9));
        Update first = reader.read(main, 0).orElseThrow();
        assertThat(first.usage()).isEqualTo(new Usage(200_000, NOON));

        append(transcript, next.substring(next.length() - 9));
        long end = Files.size(transcript);
        assertThat(reader.read(main, first.offset())).contains(new Update(end, new Usage(700_000, NOON), null));
        assertThat(reader.read(main, end)).contains(new Update(end, null, null));
    }

    @Test
    void aFileThatHasShrunkIsReadFromItsStart() throws IOException {
        append(transcript, reply(1_000));

        assertThat(reader.read(main, 50_000).map(Update::usage)).contains(new Usage(1_000, NOON));
    }

    @Test
    void aSubagentHasAFileOfItsOwnWithItsTaskAndItsCompactions() throws IOException {
        Path own = kcp.home().resolve("s1/subagents/agent-a77.jsonl");
        var subagent = new Session("s1", "a77", kcp.home(), transcript);
        append(transcript, reply(100_000));
        append(
                own,
                "{\"type\":\"user\",\"message\":{\"content\":\"Prüfe die Preise\"}}\n"
                        + "{\"type\":\"system\",\"subtype\":\"compact_boundary\",\"timestamp\":\"" + NOON + "\"}\n"
                        + reply(650_000).replace("false", "true"));

        assertThat(reader.read(subagent, 0)).contains(new Update(Files.size(own), new Usage(650_000, NOON), NOON));
        assertThat(reader.task(subagent)).contains("Prüfe die Preise");
    }

    @Test
    void withoutATranscriptNothingIsKnown() {
        assertThat(reader.read(main, 0)).isEmpty();
        assertThat(reader.read(kcp.events().session(), 0)).isEmpty();
        assertThat(reader.task(main)).isEmpty();
    }

    @Test
    void aNotificationIsKnownByItsStart() {
        assertThat(reader.isNotification("\n<task-notification>done</task-notification>"))
                .isTrue();
        assertThat(reader.isNotification("What is a <task-notification>?")).isFalse();
    }

    private static String reply(long tokens) {
        return """
        {"isSidechain": false, "message": {"content": [{"type": "text", "text": "Größe"}], "usage": {"input_tokens": 10, \
        "cache_creation_input_tokens": 20, "cache_read_input_tokens": %d, "output_tokens": 30}}, "type": "assistant", "timestamp": "%s"}
        """.formatted(tokens - 60, NOON);
    }

    private static void append(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
