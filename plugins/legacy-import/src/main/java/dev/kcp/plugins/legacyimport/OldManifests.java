package dev.kcp.plugins.legacyimport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.support.UserText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The manifests that kcp-commands generated or tuned. They lie in the user's folder, where they hide the bundled ones. */
record OldManifests(Path home) {
    record Arguments(@Arg("Only list them") boolean dryRun) {}

    record SetAside(List<String> files, String folder, boolean moved) {}

    /** A cap on lines that kcp-commands wrote into a manifest. */
    private record Tuning(String fileName, long maxLines) {
        /** After a truncation, kcp-commands allowed 30% more than the output's lines, rounded up to a multiple of 25. */
        static Tuning after(String command, long rawLines) {
            return new Tuning(command + ".yaml", (long) Math.ceil(rawLines * 1.3 / 25) * 25);
        }
    }

    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final Pattern GENERATED = Pattern.compile("(?im)^generated: *true\\s*$");
    private static final Pattern BY_KCP = Pattern.compile("(?m)^generated_by: kcp\\s*$");
    private static final Pattern COMMENT = Pattern.compile("(?m)^\\s*+#");
    private static final Pattern MAX_LINES = Pattern.compile("(?m)^ +max_lines: *(\\d{1,9})\\s*$");
    private static final Pattern TRUNCATION = Pattern.compile("] (\\S+): .*?truncation: raw_lines=(\\d{1,9})");

    Tool<Arguments> tool() {
        return Tool.of(
                        "Moves the manifests that kcp-commands generated or tuned out of the way.",
                        Arguments.class,
                        (given, _) -> {
                            SetAside result = setAside(!given.dryRun());
                            return new Reply(
                                    result.files().isEmpty()
                                            ? "No manifest is one that kcp-commands generated or tuned."
                                            : describe(result),
                                    result);
                        })
                .cli("manifest set-aside");
    }

    SetAside setAside(boolean move) throws IOException {
        List<Path> files = find();
        Path aside = home.resolve("commands/set-aside");
        for (Path file : move ? files : List.<Path>of()) {
            Path target = Files.createDirectories(aside).resolve(file.getFileName());
            for (int copy = 2; Files.exists(target); copy++) {
                target = aside.resolve(file.getFileName() + "." + copy);
            }
            Files.move(file, target);
        }
        return new SetAside(
                files.stream().map(file -> String.valueOf(file.getFileName())).toList(), aside.toString(), move);
    }

    static String describe(SetAside result) {
        String names = String.join(", ", result.files());
        return result.moved()
                ? "Moved to " + result.folder() + ": " + names
                : "kcp-commands generated or tuned these manifests, which would hide kcp's own: " + names
                        + "\nTo move them to " + result.folder() + ": kcp manifest set-aside";
    }

    private List<Path> find() throws IOException {
        Path folder = home.resolve("commands");
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        Set<Tuning> tunings = tunings();
        if (!tunings.isEmpty()) {
            // kcp-commands also tuned the user's own files, in place. Such a file is the only one for its command.
            Set<String> bundled = new ManifestLibrary(folder)
                    .from(Match.Origin.BUNDLED, home)
                    .map(match -> match.key() + ".yaml")
                    .collect(Collectors.toSet());
            tunings.removeIf(tuning -> !bundled.contains(tuning.fileName()));
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(file -> file.toString().endsWith(".yaml") && isOld(file, tunings))
                    .sorted()
                    .toList();
        }
    }

    /** A tuned file has no mark. It has lost its comments, and its cap matches a logged truncation. */
    private static boolean isOld(Path file, Set<Tuning> tunings) {
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > MAX_FILE_BYTES) {
                return false;
            }
            String text = UserText.decode(Files.readAllBytes(file));
            Matcher cap = MAX_LINES.matcher(text);
            return !BY_KCP.matcher(text).find()
                    && (GENERATED.matcher(text).find()
                            || (!COMMENT.matcher(text).find()
                                    && cap.find()
                                    && tunings.contains(new Tuning(
                                            String.valueOf(file.getFileName()), Long.parseLong(cap.group(1))))));
        } catch (IOException _) {
            // An unreadable file is left where it is, and kcp doctor names it.
            return false;
        }
    }

    /** Reads from kcp-commands' log which caps it has written. */
    private Set<Tuning> tunings() throws IOException {
        var tunings = new HashSet<Tuning>();
        for (Path log : List.of(home.resolve("deviations.log"), home.resolve("deviations.log.1"))) {
            try (Stream<String> lines = Files.isRegularFile(log) ? Files.lines(log, ISO_8859_1) : Stream.empty()) {
                lines.map(TRUNCATION::matcher)
                        .filter(Matcher::find)
                        .forEach(line -> tunings.add(Tuning.after(line.group(1), Long.parseLong(line.group(2)))));
            }
        }
        return tunings;
    }
}
