package dev.kcp.runtime.pipeline;

import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.JsonLimits;
import dev.kcp.runtime.store.large.RawOutput;
import dev.kcp.runtime.store.path.Spellings;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The files in which the client has saved outputs that were too long to show. A payload names one, and anyone who can
 * send a payload could name any file, so only those in the client's own folders for results are read.
 *
 * @param below the folders under which those may lie
 */
public record OutputFiles(List<Path> below) {
    /** For a caller who is not known to be the user. */
    public static final OutputFiles NONE = new OutputFiles(List.of());

    /** For transcripts that the user has named, which may lie anywhere. */
    static final OutputFiles ANYWHERE = new OutputFiles(List.of(Path.of("/")));

    public static OutputFiles of(Invocation caller) {
        return new OutputFiles(List.of(caller.claudeFolder().resolve("projects")));
    }

    /** Empty too if the file is not one of the client's results, or a link leads out of them. */
    Optional<RawOutput> saved(Path named) {
        Path file = Spellings.withoutLinks(named.toAbsolutePath());
        return file.resolveSibling(".").normalize().endsWith("tool-results")
                        && below.stream().map(Spellings::withoutLinks).anyMatch(file::startsWith)
                ? read(file)
                : Optional.empty();
    }

    /** The whole file; empty if it is no plain file, cannot be read, or is over the limit. */
    static Optional<RawOutput> read(Path file) {
        if (!Files.isRegularFile(file) || FileStamp.of(file).size() > JsonLimits.MAX_BYTES) {
            return Optional.empty();
        }
        // A stream, since reading a channel in one piece leaves a native buffer of that size with the thread.
        try (var in = new FileInputStream(file.toFile())) {
            return Optional.of(RawOutput.read(in));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
