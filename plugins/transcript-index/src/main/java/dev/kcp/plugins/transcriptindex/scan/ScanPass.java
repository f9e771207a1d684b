package dev.kcp.plugins.transcriptindex.scan;

import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.transcriptindex.store.Cursor;
import dev.kcp.plugins.transcriptindex.store.Recorder;
import dev.kcp.support.LineSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads transcripts from their cursors, and hands the entries to the recorder in batches of a few megabytes. */
final class ScanPass {
    private static final int BATCH_BYTES = 2 << 20;
    private static final int MAX_NAMED = 5;
    private static final int MAX_OVERLAP = 1_000;

    private final Recorder recorder;
    private final boolean withAgents;
    private final LongConsumer advanced;
    private final List<Recorder.Segment> batch = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    /** Where the last records that the parser took begin. */
    private final List<Long> starts = new ArrayList<>();

    private long batchBytes;
    private long extraChars;
    private long bytes;
    private long files;
    private long faultyFiles;

    /** After each batch, {@code advanced} gets the number of bytes stored so far. */
    ScanPass(Recorder recorder, boolean withAgents, LongConsumer advanced) {
        this.recorder = recorder;
        this.withAgents = withAgents;
        this.advanced = advanced;
    }

    /** A file that cannot be read costs only itself, and is tried again by the next pass. */
    void read(Transcript transcript, @Nullable Cursor cursor) throws InterruptedException {
        files++;
        try (LineSource lines = transcript.open()) {
            read(transcript, cursor, lines);
            if (lines.isCut()) {
                note(transcript.path() + ": skipped all but the first 1 GB of its decompressed text");
            }
        } catch (StorageException e) {
            throw e;
        } catch (IOException | RuntimeException | LinkageError e) {
            note(transcript.path() + " cannot be read: " + Text.oneLine(Text.cause(e), 200));
        }
    }

    ScanReport finish() throws InterruptedException {
        flush();
        return new ScanReport(files, bytes, faultyFiles, List.copyOf(problems));
    }

    /** A last line without its end is used if it is a whole JSON object. It is read again, and then adds nothing. */
    static boolean isRecord(String line, boolean ended) {
        return !line.isBlank() && (ended || line.stripTrailing().endsWith("}"));
    }

    private void read(Transcript transcript, @Nullable Cursor cursor, LineSource lines)
            throws IOException, InterruptedException {
        TranscriptReader.Parser parser = transcript.reader().open(transcript.path());
        var skipped = new LongSummaryStatistics();
        int revision = transcript.reader().revision();
        if (transcript.reader().isResumable()
                && !transcript.reader().isCompressed(transcript.path())
                && cursor != null
                && cursor.revision() >= revision
                && cursor.offset() > 0
                && lines.fingerprint(cursor.offset()) == cursor.fingerprint()) {
            Optional.ofNullable(lines.next()).ifPresent(head -> parse(parser, head, new LongSummaryStatistics()));
            lines.seek(cursor.offset());
        }
        starts.clear();
        var entries = new ArrayList<Entry>();

        boolean whole = true;
        long handed = lines.offset();
        for (boolean more = true; more; ) {
            LineSource.Line line = lines.next();
            more = line != null;
            if (line != null) {
                List<Entry> parsed = parse(parser, line, skipped);
                entries.addAll(parsed);
                extraChars += Math.max(0, resultChars(parsed) - (lines.offset() - line.start()));
            }
            long reached = more ? lines.offset() : Math.max(lines.offset(), transcript.size());
            // A parser may add results from other files, which take memory too.
            boolean isFull = batchBytes + reached - handed + extraChars >= BATCH_BYTES;
            if (!more || isFull) {
                long resumeAt = resumeAt(parser, lines);
                whole &= withAgents
                        || !entries.removeIf(entry -> !entry.origin().agent().isEmpty());
                batch.add(new Recorder.Segment(
                        transcript.reader().name(),
                        revision,
                        List.copyOf(entries),
                        transcript.modified().toInstant(),
                        whole
                                ? new Cursor(
                                        transcript.id(),
                                        more ? -1 : transcript.size(),
                                        transcript.modifiedMicros(),
                                        resumeAt,
                                        lines.fingerprint(resumeAt),
                                        revision)
                                : null));
                entries.clear();
                batchBytes += reached - handed;
                handed = reached;
                if (isFull) {
                    flush();
                }
            }
        }
        if (skipped.getCount() > 0) {
            note(String.format(
                    Locale.ROOT,
                    "%s: skipped %,d %s not a record of %s in UTF-8, or over 32 MB; the first is at byte %,d",
                    transcript.path(),
                    skipped.getCount(),
                    skipped.getCount() == 1 ? "line that is" : "lines that are",
                    transcript.reader().name(),
                    skipped.getMin()));
        }
    }

    private long resumeAt(TranscriptReader.Parser parser, LineSource lines) {
        int overlap = Math.min(parser.overlap(), starts.size());
        return overlap <= 0 ? lines.offset() : starts.get(starts.size() - overlap);
    }

    private static long resultChars(List<Entry> entries) {
        return entries.stream()
                .mapToLong(entry ->
                        entry instanceof Entry.Result result ? result.text().length() : 0)
                .sum();
    }

    private List<Entry> parse(TranscriptReader.Parser parser, LineSource.Line line, LongSummaryStatistics skipped) {
        String text = line.text();
        try {
            if (text != null) {
                if (!isRecord(text, line.ended())) {
                    return List.of();
                }
                List<Entry> entries = List.copyOf(parser.parse(text));
                starts.add(line.start());
                if (starts.size() > MAX_OVERLAP) {
                    starts.removeFirst();
                }
                return entries;
            }
        } catch (RuntimeException | StackOverflowError _) {
            // Counted below.
        }
        if (line.ended()) {
            skipped.accept(line.start());
        }
        return List.of();
    }

    private void flush() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException("the scan was stopped");
        }
        if (!batch.isEmpty()) {
            store(batch);
            batch.clear();
            bytes += batchBytes;
            batchBytes = 0;
            extraChars = 0;
            advanced.accept(bytes);
        }
    }

    /** A segment that cannot be stored costs only itself. */
    private void store(List<Recorder.Segment> segments) {
        try {
            recorder.record(segments);
        } catch (StorageException e) {
            throw e;
        } catch (RuntimeException e) {
            if (segments.size() > 1) {
                segments.forEach(segment -> store(List.of(segment)));
            } else {
                note("a part of a " + segments.getFirst().source() + " transcript cannot be stored: "
                        + Text.oneLine(Text.cause(e), 200));
            }
        }
    }

    private void note(String problem) {
        if (faultyFiles++ < MAX_NAMED) {
            problems.add(problem);
        }
    }
}
