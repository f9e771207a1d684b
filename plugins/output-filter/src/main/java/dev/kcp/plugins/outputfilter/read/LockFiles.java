package dev.kcp.plugins.outputfilter.read;

import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the packages in a lock file of npm, pnpm, Yarn, uv, Poetry, Cargo, Composer, Bundler or Go. */
final class LockFiles {
    /** A package, and the index of the line that names it. */
    record Entry(int line, String name, String version) {}

    private static final Pattern NAME = Pattern.compile(
            "name = \"([^\"]++)\"| ++\"name\": \"([^\"]++/[^\"]++)\",| ++\"(?:[^\"]*/)?node_modules/([^\"]++)\": \\{|\"?(@?[\\w./-]++)@.*:");
    private static final Pattern BOTH = Pattern.compile(
            " {4}([\\w-]++) \\((\\d[^)]*+)\\)|  '?/?(@?[\\w./-]++)@(\\d[\\w.-]*+)'?:|(\\S++) (v[^/ ]++) h1:.*");
    private static final Pattern VERSION = Pattern.compile(" *+\"?version\"? ?[=:]? \"?([^\",]++)");
    private static final int MAX_LINE_LENGTH = 300;

    private LockFiles() {}

    static List<Entry> packages(Lines lines) {
        var found = new ArrayList<Entry>();
        for (int line = 0; line + 1 < lines.size(); line++) {
            if (lines.text(line).length() > MAX_LINE_LENGTH) {
                continue;
            }
            Matcher both = BOTH.matcher(lines.text(line));
            Matcher name = NAME.matcher(lines.text(line));
            Matcher version = VERSION.matcher(lines.text(line + 1));
            if (both.matches()) {
                found.add(new Entry(line, groups(both).getFirst(), groups(both).getLast()));
            } else if (name.matches()) {
                found.add(new Entry(line, groups(name).getFirst(), version.lookingAt() ? version.group(1) : ""));
            }
        }
        return found;
    }

    private static List<String> groups(Matcher match) {
        return IntStream.rangeClosed(1, match.groupCount())
                .mapToObj(match::group)
                .filter(Objects::nonNull)
                .toList();
    }
}
