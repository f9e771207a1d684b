package dev.kcp.plugins.outputfilter.fold;

import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Folds the progress of package managers: what they fetch, unpack and build on the way. Their results stay. */
public final class Packages implements Fold {
    private static final String PROGRESS = "progress lines";
    private static final int MIN_LINES = 10;

    private static final Map<Character, List<String>> STARTS = Stream.of(
                    // apt and dpkg
                    "Get:",
                    "Hit:",
                    "Ign:",
                    "Selecting previously unselected ",
                    "Preparing to unpack ",
                    "Unpacking ",
                    "Setting up ",
                    "Processing triggers for ",
                    "(Reading database ",
                    // pip, uv and Poetry
                    "Collecting ",
                    "Downloading ",
                    "Using cached ",
                    "Requirement already satisfied: ",
                    "Building wheel for ",
                    "Created wheel for ",
                    "Stored in directory: ",
                    "Preparing metadata ",
                    "Getting requirements ",
                    "━",
                    // cargo, Go, Bundler, Composer and Mix
                    "Compiling ",
                    "Downloaded ",
                    "go: downloading ",
                    "go: finding ",
                    "Fetching ",
                    "Installing ",
                    "- Installing ",
                    "- Downloading ",
                    "- Locking ",
                    "* Getting ",
                    // Maven, Gradle and sbt
                    "Progress (",
                    "Download http",
                    "downloading ",
                    "Resolving ",
                    "Downloading: ",
                    "Downloaded: ",
                    // npm and pnpm
                    "npm http ",
                    "npm timing ",
                    "npm sill ",
                    "Progress: resolved ",
                    // Git
                    "remote: Counting objects",
                    "remote: Compressing objects",
                    "Receiving objects: ")
            .collect(Collectors.groupingBy(start -> start.charAt(0)));

    /** The states of an image's layer, after its id. */
    private static final Pattern LAYER = Pattern.compile(
            "[0-9a-f]{12}: (?:Pull|Waiting|Download|Verifying|Extracting|Already exists|Preparing|Push|Layer already)");

    @Override
    public void mark(Lines lines, Marks marks) {
        int[] found = lines.all().filter(line -> isProgress(lines, line)).toArray();
        if (found.length < MIN_LINES) {
            return;
        }
        for (int line : found) {
            // The step before a complaint is the one that it is about.
            boolean beforeAnError = line + 1 < lines.size()
                    && Arrays.binarySearch(found, line + 1) < 0
                    && lines.kind(line + 1) == LineKind.ERROR;
            if (!beforeAnError && lines.kind(line) == LineKind.PLAIN) {
                marks.fold(line, PROGRESS);
            }
        }
    }

    private static boolean isProgress(Lines lines, int line) {
        String text = lines.text(line);
        int start = lines.start(line);
        return start < text.length()
                && (TestRuns.startsWithAny(text, start, STARTS.getOrDefault(text.charAt(start), List.of()))
                        || (text.startsWith(": ", start + 12)
                                && LAYER.matcher(lines.words(line)).lookingAt()));
    }
}
