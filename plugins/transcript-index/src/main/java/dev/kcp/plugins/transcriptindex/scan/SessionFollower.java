package dev.kcp.plugins.transcriptindex.scan;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.job.Job;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.transcriptindex.store.Cursor;
import dev.kcp.plugins.transcriptindex.store.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the sessions that hooks come from current. The client writes its transcript a little after each hook, so a file
 * is watched for a while, and not read once.
 */
public final class SessionFollower {
    private static final Duration WATCH_TIME = Duration.ofMinutes(10);

    private final PluginContext context;
    private final Recorder recorder;
    private final Map<Path, Instant> lastHook = new ConcurrentHashMap<>();

    public SessionFollower(PluginContext context, Recorder recorder) {
        this.context = context;
        this.recorder = recorder;
    }

    public Job job() {
        return new Job("follow-sessions", Duration.ofSeconds(2), true, _ -> catchUp());
    }

    /** On the hook's path, so it only takes note. */
    public void note(Session session) {
        if (session.transcript() != null) {
            lastHook.put(
                    session.folder().resolve(session.transcript()),
                    context.clock().instant());
        }
    }

    private void catchUp() throws IOException, InterruptedException {
        var pass = new ScanPass(recorder, true, _ -> {});
        for (Map.Entry<Path, Instant> live : Map.copyOf(lastHook).entrySet()) {
            for (Transcript transcript : transcripts(live.getKey())) {
                Cursor cursor = recorder.cursor(transcript.id()).orElse(null);
                if (!transcript.isReadUpTo(cursor)) {
                    survey(transcript);
                    pass.read(transcript, cursor);
                }
            }
            if (live.getValue().plus(WATCH_TIME).isBefore(context.clock().instant())) {
                lastHook.remove(live.getKey(), live.getValue());
            }
        }
        pass.finish();
    }

    /** A hook may come before the first scan with a new revision, and its session may have other files too. */
    private void survey(Transcript transcript) throws IOException, InterruptedException {
        if (transcript.awaitsRevision(recorder)) {
            var files = new ArrayList<>(List.of(transcript));
            for (Path folder : transcript.reader().folders(context.environment())) {
                files.addAll(Transcript.below(folder, transcript.reader()));
            }
            Survey.run(recorder, files);
        }
    }

    /** The file and those of its subagents. */
    private List<Transcript> transcripts(Path file) throws IOException {
        var found = new ArrayList<Transcript>();
        TranscriptReader reader = Files.isRegularFile(file) ? readerOf(file).orElse(null) : null;
        if (reader != null) {
            found.addAll(Transcript.below(file, reader));
            Optional<Path> subagents = reader.subagentFolder(file);
            if (subagents.isPresent()) {
                found.addAll(Transcript.below(subagents.get(), reader));
            }
        }
        return found;
    }

    /** The reader in whose folders the file lies, or else one that reads its files anywhere. */
    private Optional<TranscriptReader> readerOf(Path file) {
        List<TranscriptReader> readers = ScanScheduler.readers(context).stream()
                .filter(reader -> reader.isTranscript(file))
                .toList();
        return readers.stream()
                .filter(reader -> reader.folders(context.environment()).stream().anyMatch(file::startsWith))
                .findFirst()
                .or(() -> readers.stream()
                        .filter(TranscriptReader::readsOutsideFolders)
                        .findFirst());
    }
}
