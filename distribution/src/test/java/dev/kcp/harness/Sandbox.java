package dev.kcp.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A throwaway home and project, and the built launcher to run in them. Nothing is inherited but the PATH, on which a stand-in hides the machine's own {@code claude}. */
public final class Sandbox implements AfterEachCallback, AutoCloseable {
    public static final Path APP =
            Path.of(System.getProperty("basedir", "distribution"), "target/kcp").toAbsolutePath();
    public static final Path LAUNCHER = APP.resolve("bin/kcp");

    private static final String STAND_INS = "stand-ins";

    public final Path root;
    public final Path home;
    public final Path project;
    public final Map<String, String> environment = new HashMap<>();

    /** Words to put before each command, such as those that enter a namespace. */
    public final List<String> prefix = new ArrayList<>();

    private Path launcher = LAUNCHER;
    private volatile boolean used;

    public Sandbox() {
        try {
            root = Files.createTempDirectory("kcp").toRealPath();
            home = Files.createDirectory(root.resolve("home"));
            project = Files.createDirectory(root.resolve("project"));
            Path client = Files.createDirectory(root.resolve(STAND_INS)).resolve("claude");
            Files.writeString(client, "#!/bin/sh\necho '2.1.358 (Claude Code)'\n");
            Files.setPosixFilePermissions(client, PosixFilePermissions.fromString("rwxr-xr-x"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        environment.putAll(Map.of(
                "PATH", root.resolve(STAND_INS) + ":" + System.getenv("PATH"),
                "HOME", home.toString(),
                "KCP_HOME", home.resolve(".kcp").toString(),
                "CLAUDE_CONFIG_DIR", home.resolve(".claude").toString()));
    }

    /** From now on runs a copy of the app, whose daemon and clients have heaps of so many megabytes. */
    public void limitHeaps(int daemon, int client) throws Exception {
        Path copy = root.resolve("app");
        run(new byte[0], List.of("cp", "-Rp", APP.toString(), copy.toString())).ok();
        for (Map.Entry<String, Integer> heap :
                Map.of("runtime", daemon, "client", client).entrySet()) {
            Path options = copy.resolve("libexec/" + heap.getKey() + ".options");
            // Of two such options, the later holds.
            Files.writeString(options, "\n-Xmx" + heap.getValue() + "m\n", StandardOpenOption.APPEND);
        }
        launcher = copy.resolve("bin/kcp");
    }

    public Path kcpHome() {
        return Path.of(environment.get("KCP_HOME"));
    }

    public Path settings() {
        return Path.of(environment.get("CLAUDE_CONFIG_DIR"), "settings.json");
    }

    /** Where the client would save an output that is too long to show. */
    public Path savedOutput() throws IOException {
        return Files.createDirectories(settings().resolveSibling("projects/p/s/tool-results"))
                .resolve("saved.txt");
    }

    public Result kcp(String... words) throws Exception {
        return pipe("", words);
    }

    public Result pipe(String input, String... words) throws Exception {
        return run(input.getBytes(UTF_8), command(words));
    }

    public static List<String> command(String... words) {
        return Stream.concat(Stream.of(LAUNCHER.toString()), Stream.of(words)).toList();
    }

    /** Runs the launcher that {@code kcp install} wrote. */
    public Result installed(String... words) throws Exception {
        return run(installedLauncher(), words);
    }

    public Path installedLauncher() {
        return kcpHome().resolve("bin/kcp");
    }

    /** Runs a program with no input. */
    public Result run(Path program, String... words) throws Exception {
        return run(
                new byte[0],
                Stream.concat(Stream.of(program.toString()), Stream.of(words)).toList());
    }

    public Result run(byte[] input, List<String> command) throws Exception {
        Path in = Files.write(Files.createTempFile(root, "in", ""), input);
        Path out = Files.createTempFile(root, "out", "");
        Path err = Files.createTempFile(root, "err", "");
        Process process = builder(command)
                .redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(Duration.ofMinutes(3)))
                    .as("%s ended", command)
                    .isTrue();
            return new Result(process.exitValue(), Files.readAllBytes(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }

    public ProcessBuilder builder(List<String> words) {
        used = true;
        List<String> command = words.stream()
                .map(word -> word.equals(LAUNCHER.toString()) ? launcher.toString() : word)
                .toList();
        var builder = new ProcessBuilder(
                        Stream.concat(prefix.stream(), command.stream()).toList())
                .directory(project.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder;
    }

    /** The reply of {@code kcp hook}, which must be quiet and exit with 0. */
    public JsonNode hook(JsonNode payload) throws Exception {
        Result result = pipe(payload.toString(), "hook");
        assertThat(result.err()).isEmpty();
        return result.json();
    }

    /** What the model would get of a successful command's output. */
    public String shown(String command, String output) throws Exception {
        return hook(Payloads.success(project, command, output))
                .at("/hookSpecificOutput/updatedToolOutput/stdout")
                .asText(output);
    }

    /** Writes a file under kcp's home. */
    public Path write(String name, String content) throws IOException {
        Path file = kcpHome().resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    /** This home's daemon, started if need be. */
    public ProcessHandle daemon() throws Exception {
        return ProcessHandle.of(
                        kcp("daemon", "start", "--json").json().get("pid").asLong())
                .orElseThrow();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }

    @Override
    public void close() {
        try {
            if (used) {
                kcp("daemon", "stop").ok();
            }
            try (Stream<Path> files = Files.walk(root)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        } catch (Exception e) {
            throw new IllegalStateException("could not clear " + root, e);
        }
    }
}
