package dev.kcp.plugins.eventlog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTailTest {
    @TempDir
    Path folder;

    private Path log;
    private LogTail.Cursor cursor = LogTail.Cursor.START;

    @BeforeEach
    void name() {
        log = folder.resolve("events.jsonl");
    }

    @Test
    void aMissingLogHasNoLines() throws IOException {
        assertThat(readOn()).isEmpty();
    }

    @Test
    void aTornLineWaitsForItsRest() throws IOException {
        append("one\r\ntw");
        assertThat(readOn()).containsExactly("one");
        append("ö\n");
        assertThat(readOn()).containsExactly("twö");
        assertThat(readOn()).isEmpty();
    }

    @Test
    void afterRotationTheOldFileIsFinishedAndTheNewOneBegun() throws IOException {
        append("one\n");
        assertThat(readOn()).containsExactly("one");
        append("two\n");
        Files.move(log, folder.resolve("events.jsonl.1"));
        append("three, which is longer than the old file\n");
        assertThat(readOn()).containsExactly("two", "three, which is longer than the old file");
    }

    @Test
    void aFileThatWasEmptiedAndRefilledIsReadFromItsStart() throws IOException {
        append("one\n");
        assertThat(readOn()).containsExactly("one");
        Files.writeString(log, "two\nsix\n");
        assertThat(readOn()).containsExactly("two", "six");
    }

    @Test
    void aLineOverTheLimitCostsOnlyItself() throws IOException {
        append("one\n" + "x".repeat(3 * LogTail.MAX_LINE_LENGTH) + "\ntwo\n");
        assertThat(readOn()).containsExactly("one", "two");
    }

    private void append(String text) throws IOException {
        Files.writeString(log, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private List<String> readOn() throws IOException {
        var lines = new ArrayList<String>();
        var tail = new LogTail(log);
        for (LogTail.Batch batch = tail.read(cursor); !batch.next().equals(cursor); batch = tail.read(cursor)) {
            lines.addAll(batch.lines());
            cursor = batch.next();
        }
        return lines;
    }
}
