package dev.kcp.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Looks at kcp's processes, by Linux's {@code /proc}. */
public final class Processes {
    private Processes() {}

    /** The live JVMs of a sandbox. Each has its home in its environment. */
    public static List<ProcessHandle> of(Sandbox sandbox) {
        return ProcessHandle.allProcesses()
                .filter(process -> read(process, "cmdline").contains("dev.kcp.runtime"))
                .filter(process -> read(process, "environ").contains("KCP_HOME=" + sandbox.kcpHome() + "\0"))
                .toList();
    }

    public static List<ProcessHandle> daemons(Sandbox sandbox) {
        return of(sandbox).stream()
                .filter(process -> read(process, "cmdline").contains("\0daemon\0--detached"))
                .toList();
    }

    /** A number from its {@code status}, such as {@code Threads}, or {@code VmRSS} in KB. */
    public static long status(long pid, String name) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
                .filter(line -> line.startsWith(name + ":"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }

    public static long openFiles(long pid) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("/proc/" + pid + "/fd"))) {
            return files.count();
        }
    }

    private static String read(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid(), file), ISO_8859_1);
        } catch (IOException _) {
            // It has ended, or is another user's.
            return "";
        }
    }
}
