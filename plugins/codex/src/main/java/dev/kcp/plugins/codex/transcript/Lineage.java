package dev.kcp.plugins.codex.transcript;

import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.support.LineSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the session of a nested subagent. Its rollout, if an older version wrote it, names only the subagent above it. */
record Lineage(CodexReader reader, Path rollout) {
    private static final int MAX_GENERATIONS = 16;
    private static final int MAX_HEADER_BYTES = 4 << 20;

    /** A rollout lies at most in {@code sessions/YEAR/MONTH/DAY}. */
    private static final int FOLDER_DEPTH = 4;

    /** The session above a thread, or else the highest thread that the remaining rollouts name. */
    String sessionOf(String thread) {
        String highest = thread;
        for (int generation = 0; generation < MAX_GENERATIONS; generation++) {
            RolloutHeader header = header(highest);
            if (header.agent().isEmpty()) {
                break;
            }
            highest = header.session();
            if (!header.isNested()) {
                break;
            }
        }
        return highest;
    }

    private RolloutHeader header(String thread) {
        try {
            for (Path folder : folders()) {
                Optional<Path> file = find(folder, thread);
                if (file.isPresent()) {
                    return RolloutHeader.of(
                            reader.json().parse(firstLine(file.get())).get("payload"));
                }
            }
        } catch (IOException | UncheckedIOException | JsonSyntaxException _) {
            // That file's own scan reports it.
        }
        return RolloutHeader.UNKNOWN;
    }

    private List<Path> folders() {
        for (Path folder = rollout.getParent(); folder != null; folder = folder.getParent()) {
            if (CodexReader.FOLDERS.contains(String.valueOf(folder.getFileName()))) {
                return CodexReader.FOLDERS.stream()
                        .map(folder::resolveSibling)
                        .filter(Files::isDirectory)
                        .toList();
            }
        }
        return List.of();
    }

    private Optional<Path> find(Path folder, String thread) throws IOException {
        try (Stream<Path> files = Files.walk(folder.toRealPath(), FOLDER_DEPTH)) {
            return files.filter(file -> String.valueOf(file.getFileName()).contains("-" + thread + ".jsonl"))
                    .filter(file -> reader.isTranscript(file) && Files.isRegularFile(file))
                    .findFirst();
        }
    }

    private String firstLine(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file);
                var lines = new LineSource(
                        reader.isCompressed(file) ? reader.decompress(bytes) : bytes, false, MAX_HEADER_BYTES)) {
            LineSource.Line first = lines.next();
            return first == null ? "{}" : Objects.requireNonNullElse(first.text(), "{}");
        }
    }
}
