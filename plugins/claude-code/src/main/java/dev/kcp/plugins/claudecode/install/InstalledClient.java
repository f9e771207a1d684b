package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.client.ClientVersion;
import dev.kcp.plugins.claudecode.transcript.TranscriptFiles;
import dev.kcp.plugins.claudecode.transcript.TranscriptParser;
import dev.kcp.support.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's Claude Code. */
record InstalledClient(Caller user) {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_BYTES = 256 << 10;
    private static final int MAX_TRANSCRIPTS = 3;

    /** The places that the native installer and Homebrew name after the version. */
    private static final Pattern VERSIONED_PATH =
            Pattern.compile("/(?:claude/versions|Caskroom/claude-code[^/]*)/(\\d+\\.\\d+\\.\\d+)(?:/|$)");

    /** Whether it seems to be on this machine. */
    boolean exists() {
        return program().isPresent() || Files.exists(ClientFolders.projects(user));
    }

    /** The version of the one on the PATH, which is run only if its files do not tell; failing that, of the newest session. */
    Optional<ClientVersion> version() throws IOException {
        Optional<Path> program = program();
        Optional<ClientVersion> version = Optional.empty();
        if (program.isPresent()) {
            Path real = program.get().toRealPath();
            version = fromPath(real).or(() -> fromPackage(real)).or(() -> fromRunning(program.get()));
        }
        return version.isPresent() ? version : fromTranscripts();
    }

    private Optional<Path> program() {
        return ChildProcess.find("claude", user.variable("PATH").orElse(""));
    }

    private static Optional<ClientVersion> fromPath(Path program) {
        return VERSIONED_PATH
                .matcher(program.toString())
                .results()
                .findFirst()
                .flatMap(found -> ClientVersion.in(found.group(1)));
    }

    /** npm has the program at the top of its package, or in {@code bin}. */
    private static Optional<ClientVersion> fromPackage(Path program) {
        return Stream.of("package.json", "../package.json")
                .map(name -> Jackson.read(program.resolveSibling(name)))
                .filter(about -> about.get("name").text().startsWith("@anthropic-ai/claude-code"))
                .findFirst()
                .flatMap(about -> ClientVersion.in(about.get("version").text()));
    }

    /** A version manager's shim may print its own version in an error, so only the client's own line counts. */
    private Optional<ClientVersion> fromRunning(Path program) {
        try {
            return new ChildProcess(
                            List.of(program.toString(), "--version"), user.folder(), user.environment(), TIMEOUT)
                    .separateErrors()
                    .capture(MAX_BYTES)
                    .out()
                    .lines()
                    .filter(line -> line.contains("Claude Code"))
                    .flatMap(line -> ClientVersion.in(line).stream())
                    .findFirst();
        } catch (IOException _) {
            return Optional.empty();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    private Optional<ClientVersion> fromTranscripts() {
        var parser = new TranscriptParser(Jackson::parse);
        try {
            for (Path file : TranscriptFiles.newestFirst(ClientFolders.projects(user)).stream()
                    .limit(MAX_TRANSCRIPTS)
                    .toList()) {
                Optional<ClientVersion> version = parser.head(file, MAX_BYTES).reversed().stream()
                        .flatMap(record -> ClientVersion.in(record.version()).stream())
                        .findFirst();
                if (version.isPresent()) {
                    return version;
                }
            }
        } catch (IOException _) {
            // A version that cannot be read is unknown.
        }
        return Optional.empty();
    }
}
