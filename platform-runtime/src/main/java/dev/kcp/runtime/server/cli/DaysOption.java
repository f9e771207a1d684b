package dev.kcp.runtime.server.cli;

import dev.kcp.api.tool.BadInputException;
import picocli.CommandLine.Option;

/** The option of the commands that add up figures. */
final class DaysOption {
    @Option(names = "--days", paramLabel = "N", description = "Only the figures of the last N days (default: all).")
    int given = 100_000;

    int count() {
        if (given < 1) {
            throw new BadInputException("--days must be 1 or more, not " + given);
        }
        return given;
    }
}
