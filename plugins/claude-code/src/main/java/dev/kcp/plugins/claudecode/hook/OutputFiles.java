package dev.kcp.plugins.claudecode.hook;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The files in which the client has saved outputs that were too long to show. A payload names one, and anyone who can
 * send a payload could name any file, so only those in the client's own folders for results are read.
 *
 * @param below the folder under which those may lie
 */
public record OutputFiles(Path below) {
    /** For transcripts that the user has named, which may lie anywhere. */
    public static final OutputFiles ANYWHERE = new OutputFiles(Path.of("/"));

    /** The file's real path; empty if it is gone, is not one of the client's results, or a link leads out of them. */
    public Optional<Path> check(Path named) {
        try {
            Path file = named.toRealPath();
            return Files.isRegularFile(file)
                            && file.resolveSibling(".").normalize().endsWith("tool-results")
                            && file.startsWith(below.toRealPath())
                    ? Optional.of(file)
                    : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
