package dev.kcp.plugins.claudecode.transcript;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.hook.Session;
import dev.kcp.api.transcript.ContextReader;
import dev.kcp.support.LineSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Follows the end of a live transcript. No byte is read twice but those of an unfinished line. */
public record ClaudeContextReader(TranscriptParser parser) implements ContextReader {
    /** Of more than this, only the end is read. If that holds no reply, the size stays unknown until the next. */
    private static final int MAX_TAIL_BYTES = 1 << 20;

    private static final int MAX_TASK_BYTES = 256 << 10;

    @Override
    public Optional<Update> read(Session session, long offset) {
        return TranscriptFiles.of(session).flatMap(file -> {
            try {
                return Optional.of(read(file, session.agentId() != null, offset));
            } catch (IOException _) {
                return Optional.empty();
            }
        });
    }

    /** A subagent's transcript begins with its task. */
    @Override
    public Optional<String> task(Session subagent) {
        Optional<Path> file = TranscriptFiles.of(subagent).filter(Files::isRegularFile);
        try {
            return file.isEmpty()
                    ? Optional.empty()
                    : parser.head(file.get(), MAX_TASK_BYTES).stream()
                            .filter(record -> record.type() == TranscriptRecord.Type.USER
                                    || record.type() == TranscriptRecord.Type.META
                                    || record.type() == TranscriptRecord.Type.SUMMARY)
                            .flatMap(record -> record.message().content().stream())
                            .flatMap(block ->
                                    block instanceof Block.Text words ? Stream.of(words.text()) : Stream.empty())
                            .findFirst();
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    @Override
    public boolean isNotification(String prompt) {
        return UserInput.isNotification(prompt);
    }

    private Update read(Path file, boolean ofSubagent, long offset) throws IOException {
        long size = Files.size(file);
        if (size == offset || size == 0) {
            return new Update(size, null, null);
        }
        var replies = new ArrayList<String>();
        var compactions = new ArrayList<String>();
        try (var lines = new LineSource(file, false)) {
            // A file that has shrunk was written anew.
            lines.seek(Math.max(size < offset ? 0 : offset, size - MAX_TAIL_BYTES));
            for (LineSource.Line line = lines.next(); line != null && line.ended(); line = lines.next()) {
                String text = requireNonNullElse(line.text(), "");
                if (TranscriptParser.mayHaveUsage(text)) {
                    replies.add(text);
                }
                if (TranscriptParser.mayBeCompaction(text)) {
                    compactions.add(text);
                }
            }
            Predicate<TranscriptRecord> own = record -> ofSubagent || !record.sidechain();
            return new Update(
                    lines.offset(),
                    last(replies, own.and(record -> record.message().tokens() > 0))
                            .map(reply -> new Usage(reply.message().tokens(), reply.time()))
                            .orElse(null),
                    last(compactions, own.and(record -> record.type() == TranscriptRecord.Type.COMPACTION))
                            .map(TranscriptRecord::time)
                            .orElse(null));
        }
    }

    /** Parses from the end, and no further than it must. */
    private Optional<TranscriptRecord> last(List<String> lines, Predicate<TranscriptRecord> wanted) {
        for (String line : lines.reversed()) {
            Optional<TranscriptRecord> record = parser.tryParse(line).filter(wanted);
            if (record.isPresent()) {
                return record;
            }
        }
        return Optional.empty();
    }
}
