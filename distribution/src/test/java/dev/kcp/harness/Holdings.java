package dev.kcp.harness;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a daemon holds on to after a full collection of garbage: class loaders, threads, open files where the system has
 * {@code /proc}, and the files under {@code run/}. They are counted by name, with the numbers in it left out.
 */
public record Holdings(Map<String, Integer> counts) {
    private static final Pattern LOADER = Pattern.compile("\\+-- (.*)");
    private static final Pattern THREAD = Pattern.compile("(?m)^\"([^\"]*)\" #");

    /** These come and go with the load, so a few more mean nothing. */
    private static final Pattern POOLED = Pattern.compile(
            "thread (plugin-call|client|C CompilerThread|ForkJoinPool|VirtualThread|process reaper).*|open (socket|.*\\.db).*");

    private static final int FEW = 4;

    /** Asks the sandbox's own daemon, through the JDK's {@code jcmd}. */
    public static Holdings of(Sandbox box, ProcessHandle daemon) throws Exception {
        var holdings = new Holdings(new TreeMap<>());
        ask(box, daemon, "GC.run");
        holdings.add("loader", found(LOADER, ask(box, daemon, "VM.classloaders fold=false")));
        holdings.add("thread", found(THREAD, ask(box, daemon, "Thread.print")));
        holdings.add("open", openFiles(daemon));
        try (Stream<Path> copies = Files.walk(box.kcpHome().resolve("run"))) {
            holdings.add(
                    "file", copies.map(file -> box.kcpHome().relativize(file).toString()));
        }
        return holdings;
    }

    /** Such as "thread ticker: 1 to 4", for each thing of which there is more than before. */
    public List<String> growthSince(Holdings before) {
        return counts.keySet().stream()
                .filter(name ->
                        count(name) > before.count(name) + (POOLED.matcher(name).matches() ? FEW : 0))
                .map(name -> name + ": " + before.count(name) + " to " + count(name))
                .toList();
    }

    private int count(String name) {
        return counts.getOrDefault(name, 0);
    }

    private void add(String kind, Stream<String> names) {
        names.forEach(
                name -> counts.merge(kind + " " + name.replaceAll("\\d+", "").strip(), 1, Integer::sum));
    }

    private static String ask(Sandbox box, ProcessHandle daemon, String command) throws Exception {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin/jcmd");
        return box.run(new byte[0], List.of(jcmd.toString(), Long.toString(daemon.pid()), command))
                .ok();
    }

    private static Stream<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }

    private static Stream<String> openFiles(ProcessHandle daemon) {
        Path folder = Path.of("/proc/" + daemon.pid() + "/fd");
        return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .flatMap(number -> {
                    try {
                        return Stream.of(
                                Files.readSymbolicLink(folder.resolve(number)).toString());
                    } catch (IOException _) {
                        // It has been closed since.
                        return Stream.empty();
                    }
                });
    }
}
