package dev.kcp.plugins.transcriptindex.scan;

import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/**
 * An agent whose lines have fields with tabs between them. The first has the session and, in a subagent's file, its parent.
 * A line "at" sets the time, and "in" the folder. Only revision 0 understands a line "odd".
 * Revision 0 takes context and the copy of a parent's prompt for prompts, every command for a success and a subagent for a session, and misses edits.
 */
final class TabReader implements TranscriptReader {
    int revision;

    /** Is told of each pass over a file, which is open by then or is about to be. */
    Consumer<Path> onOpen = _ -> {};

    @Override
    public String name() {
        return "tabs";
    }

    @Override
    public List<Path> folders(Map<String, String> environment) {
        return List.of(Path.of(environment.get("HOME"), ".tabs"));
    }

    @Override
    public boolean isTranscript(Path file) {
        return true;
    }

    @Override
    public int revision() {
        return revision;
    }

    @Override
    public boolean isCompressed(Path file) {
        return file.toString().endsWith(".gz");
    }

    @Override
    public InputStream decompress(InputStream bytes) throws IOException {
        return new GZIPInputStream(bytes);
    }

    @Override
    public List<String> resumeCommand(String sessionId) {
        return List.of("tabs", "resume", sessionId);
    }

    @Override
    public Parser open(Path file) {
        onOpen.accept(file);
        return new Parser() {
            private Origin origin;

            @Override
            public List<Entry> parse(String record) {
                String[] fields = record.split("\t", -1);
                if (origin != null) {
                    if (fields[0].equals("at")) {
                        Instant time = Instant.parse(fields[1]);
                        origin = new Origin(origin.session(), origin.agent(), origin.folder(), "", "", time);
                        return List.of();
                    }
                    if (fields[0].equals("in")) {
                        origin = new Origin(origin.session(), origin.agent(), fields[1], "", "", origin.time());
                        return List.of();
                    }
                    return entries(origin, fields);
                }
                boolean isSubagent = fields.length > 1 && revision > 0;
                origin = new Origin(
                        fields[isSubagent ? 1 : 0],
                        isSubagent ? fields[0] : "",
                        "/project",
                        "",
                        "",
                        Instant.parse("2026-03-01T12:00:00Z"));
                return List.of();
            }
        };
    }

    private List<Entry> entries(Origin origin, String[] fields) {
        String text = fields[1];
        return switch (revision == 0 && fields[0].equals("odd") ? "user" : fields[0]) {
            case "context", "copy" -> revision == 0 ? List.of(new Entry.Prompt(origin, text, text)) : List.of();
            case "user" ->
                List.of(
                        new Entry.Prompt(origin, text + revision, text),
                        new Entry.Usage(origin, text + revision, 7, 3, 0, 0));
            case "run" ->
                List.of(
                        new Entry.Call(origin, text, "shell", Entry.Effect.RUNS, text, List.of()),
                        Entry.Result.ofCommand(
                                origin, text, fields[2], revision == 0 ? 0 : Integer.parseInt(fields[3])));
            case "edit" ->
                revision == 0
                        ? List.of()
                        : List.of(
                                new Entry.Call(
                                        origin,
                                        text,
                                        "patch",
                                        Entry.Effect.EDITS,
                                        "*** Begin Patch\n*** Add File: " + text + "\n+dig();",
                                        List.of(text)),
                                new Entry.Result(origin, text, "Done", false));
            default -> throw new IllegalArgumentException(fields[0]);
        };
    }
}
