package dev.kcp.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.file.PrivateFiles;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program with a time limit, in the given environment and with none of the daemon's variables.
 *
 * <pre>{@code
 * Output help = new ChildProcess(List.of("git", "--help"), folder, environment, timeout).capture(1 << 20);
 * }</pre>
 *
 * <p>The program runs under {@code supervise.bash}, which gives it a process group of its own, as Java cannot. The
 * supervisor ends the program and all its descendants when the program exits, the time is up, the calling thread is
 * interrupted, or the daemon dies. Only {@link #startDetached} leaves processes running.
 *
 * <p>By default the program has no input, its standard error is merged into its output, and it has the daemon's umask. A
 * program that is not found exits with 127, as in a shell. An instance is for one thread.
 */
public final class ChildProcess {
    /** The exit code of a program that ran out of time, as {@code timeout(1)} has it. */
    public static final int TIMED_OUT = 124;

    private static final File NO_INPUT = new File("/dev/null");
    private static final Duration CLEANUP_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(1);
    private static final String UMASK = "KCP_UMASK";

    /** The launcher sets these for kcp alone. */
    private static final List<String> LAUNCHER_VARIABLES = List.of("KCP_TERMINAL", "KCP_COLUMNS", UMASK, "KCP_CLIENT");

    /** Bash overwrites these with its own options, so they are set again after the supervisor. */
    private static final List<String> OPTION_VARIABLES = List.of("SHELLOPTS", "BASHOPTS");

    private final List<String> command;
    private final Path folder;
    private final Map<String, String> environment;
    private final Duration timeout;
    private String toolPath;
    private Path inputFile = NO_INPUT.toPath();
    private @Nullable String inputText;
    private boolean mergeErrors = true;
    private String umask = "";

    /**
     * How a program ended.
     *
     * @param code {@link #TIMED_OUT} if it ran out of time
     */
    public record Exit(int code, boolean timedOut) {}

    /**
     * How a program ended, and what it printed, read as UTF-8.
     *
     * @param err empty unless {@link #separateErrors} was called
     */
    public record Output(Exit exit, String out, String err) {}

    /** Thrown when no process could be started, as when the folder is gone or an argument is too long. */
    public static final class StartException extends IOException {
        private static final long serialVersionUID = 1;

        private StartException(IOException cause) {
            super(Objects.requireNonNullElse(cause.getCause(), cause).getMessage(), cause);
        }
    }

    /** Reads one of a process's streams, on a thread of its own. */
    private interface Reader {
        void read(Process process) throws IOException;
    }

    /** Takes the program with its arguments. A name without a folder is looked up on the environment's {@code PATH}. */
    public ChildProcess(List<String> command, Path folder, Map<String, String> environment, Duration timeout) {
        this.command = List.copyOf(command);
        this.folder = folder;
        this.environment = Map.copyOf(environment);
        this.timeout = timeout;
        // The system's folders come first, so that the supervisor does not run a user's own "grep" or "sleep".
        toolPath = absoluteFolders("/usr/bin:/bin:" + environment.getOrDefault("PATH", ""))
                .collect(Collectors.joining(":"));
    }

    /** Finds a program on a {@code PATH}. Relative entries are skipped, since the working folder may be a stranger's repository. */
    public static Optional<Path> find(String name, String path) {
        return absoluteFolders(path)
                .map(folder -> Path.of(folder, name))
                .filter(ChildProcess::isProgram)
                .findFirst();
    }

    /** Whether the path names a file that can be run. */
    public static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }

    /** Gives the program a file as its standard input. */
    public ChildProcess input(Path file) {
        inputFile = file.toAbsolutePath();
        inputText = null;
        return this;
    }

    /** Gives the program a text as its standard input, through a private temporary file. */
    public ChildProcess input(String text) {
        inputText = text;
        return this;
    }

    /** Keeps standard error out of the output. {@link #capture} then returns it apart, and the other ways to run discard it. */
    public ChildProcess separateErrors() {
        mergeErrors = false;
        return this;
    }

    /** Gives the program the umask of the user's shell, which the launcher has put into the environment. */
    public ChildProcess usersUmask() {
        umask = environment.getOrDefault(UMASK, "022");
        return this;
    }

    /** Sets where the supervisor finds its own tools, so that a test can hide one. */
    ChildProcess toolPath(String path) {
        toolPath = path;
        return this;
    }

    /** Runs the program and returns what it printed. A program that prints more than {@code maxBytes} to a stream is ended there. */
    public Output capture(int maxBytes) throws IOException, InterruptedException {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        Exit exit = supervise(
                builder().redirectError(Redirect.PIPE),
                List.of(
                        process -> copy(process, process.getInputStream(), out, maxBytes),
                        process -> copy(process, process.getErrorStream(), err, maxBytes)));
        return new Output(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs the program and writes all its output to {@code sink}, from another thread. The sink has to bound what it keeps. */
    public Exit run(OutputStream sink) throws IOException, InterruptedException {
        return supervise(builder(), List.of(process -> process.getInputStream().transferTo(sink)));
    }

    /** Runs the program with a file as its standard output. It appends to the file, which is made private if it is new. */
    public Exit run(Path outputFile) throws IOException, InterruptedException {
        return supervise(
                builder()
                        .redirectOutput(
                                Redirect.appendTo(PrivateFiles.touch(outputFile).toFile())),
                List.of());
    }

    /**
     * Starts a program that is to outlive this call, such as a browser, with no input or output.
     *
     * @return false if it failed before the timeout, and true if it succeeded or is still running
     */
    public boolean startDetached() throws IOException, InterruptedException {
        var words = new ArrayList<>(
                List.of("/bin/sh", "-c", "[ -z \"$1\" ] || umask \"$1\"; shift; exec \"$@\"", "kcp", umask));
        words.addAll(command);
        Process process = start(builder().command(words).redirectInput(NO_INPUT).redirectOutput(Redirect.DISCARD));
        return !process.waitFor(timeout) || process.exitValue() == 0;
    }

    private ProcessBuilder builder() {
        var builder = new ProcessBuilder()
                .directory(folder.toFile())
                .redirectErrorStream(mergeErrors)
                .redirectError(Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().put("PWD", folder.toString());
        LAUNCHER_VARIABLES.forEach(builder.environment()::remove);
        return builder;
    }

    private Exit supervise(ProcessBuilder builder, List<Reader> readers) throws IOException, InterruptedException {
        if (inputText == null) {
            return await(start(builder.command(supervised(inputFile))), readers);
        }
        Path file = Files.createTempFile("input", null);
        try {
            return await(start(builder.command(supervised(Files.writeString(file, inputText)))), readers);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    /** The command under its supervisor, which {@code -p} keeps from the start-up file and functions that the environment names. */
    private List<String> supervised(Path input) throws IOException {
        var words = new ArrayList<String>();
        find("setsid", toolPath).ifPresent(setsid -> words.add(setsid.toString()));
        words.add(find("bash", toolPath).map(Path::toString).orElse("bash"));
        try (InputStream script = Objects.requireNonNull(ChildProcess.class.getResourceAsStream("supervise.bash"))) {
            words.addAll(List.of("--norc", "-p", "-c", new String(script.readAllBytes(), UTF_8)));
        }
        words.addAll(List.of("kcp", toolPath, umask, input.toString()));
        OPTION_VARIABLES.stream()
                .filter(environment::containsKey)
                .forEach(name -> words.addAll(List.of("/usr/bin/env", name + "=" + environment.get(name))));
        words.addAll(command);
        return words;
    }

    private static Process start(ProcessBuilder builder) throws StartException {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new StartException(e);
        }
    }

    private Exit await(Process process, List<Reader> readers) throws InterruptedException {
        List<Thread> threads =
                readers.stream().map(reader -> read(process, reader)).toList();
        boolean ended;
        try {
            ended = process.waitFor(timeout);
        } finally {
            end(process);
        }
        // A process that could not be ended, such as one under sudo, may still hold the pipes.
        for (Thread thread : threads) {
            thread.join(DRAIN_TIMEOUT);
        }
        return ended ? new Exit(process.exitValue(), false) : new Exit(TIMED_OUT, true);
    }

    private static Thread read(Process process, Reader reader) {
        return Thread.ofPlatform().daemon().name("child-output").start(() -> {
            try {
                reader.read(process);
            } catch (IOException _) {
                // The pipe was closed, which is the end of the output.
            }
        });
    }

    private static void copy(Process process, InputStream in, OutputStream out, int maxBytes) throws IOException {
        var buffer = new byte[8_192];
        int room = maxBytes;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            out.write(buffer, 0, Math.min(count, room));
            if (count > room) {
                requestEnd(process);
                in.close();
                return;
            }
            room -= count;
        }
    }

    /** Has the supervisor end the program's processes, and then ends the descendants that it could not recognise. */
    private static void end(Process process) throws InterruptedException {
        // Descendants can be listed only while their parents live.
        List<ProcessHandle> tree = process.isAlive()
                ? Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                        .toList()
                : List.of();
        try {
            requestEnd(process);
            var _ = process.waitFor(CLEANUP_TIMEOUT);
        } finally {
            tree.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private static void requestEnd(Process process) {
        try {
            process.getOutputStream().close();
        } catch (IOException _) {
            // The supervisor has just ended by itself.
        }
    }

    private static Stream<String> absoluteFolders(String path) {
        return Stream.of(path.split(":", -1)).filter(folder -> folder.startsWith("/"));
    }
}
