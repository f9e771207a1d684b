package dev.kcp.plugins.outputfilter.fold;

import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.List;
import java.util.regex.Pattern;

/** Folds what pytest says at length, or twice. */
final class Pytest {
    private static final int LINES_BEFORE_THE_FAULT = 4;
    private static final int LONG_LISTING = 12;
    private static final List<String> SET_UP = List.of(
            "platform ",
            "cachedir: ",
            "rootdir: ",
            "configfile: ",
            "testpaths: ",
            "plugins: ",
            "asyncio: ",
            "metadata: ");
    private static final Pattern DOTS = Pattern.compile("(?:\\S++ )?\\.++ *+\\[ *+\\d++%]");

    private final Lines lines;
    private final Marks marks;

    Pytest(Lines lines, Marks marks) {
        this.lines = lines;
        this.marks = marks;
    }

    void mark() {
        boolean summary = lines.all()
                .anyMatch(line -> lines.body(line).startsWith("FAILED ")
                        && lines.body(line).contains("::"));
        boolean settingUp = false;
        for (int line = 0; line < lines.size(); line++) {
            String text = lines.body(line);
            settingUp = (text.startsWith("=") && text.contains("= test session starts ="))
                    || (settingUp && !text.startsWith("collect"));
            // In a failure the versions and the config may be the cause.
            if (settingUp && !lines.failed() && TestRuns.startsWithAny(text, 0, SET_UP)) {
                marks.fold(line, "");
            } else if (text.endsWith("%]") && DOTS.matcher(text).matches()) {
                marks.fold(line, "lines of passing tests");
            } else if (summary && text.endsWith("%]") && text.contains("::") && text.contains(" FAILED ")) {
                marks.fold(line, "failed tests");
            } else if (text.startsWith(">   ")) {
                foldSource(line);
            }
        }
    }

    /** A function is listed from its start down to the line that failed, which is marked with {@code >}. */
    private void foldSource(int fault) {
        int start = fault;
        while (start > 0 && (lines.body(start - 1).startsWith("    ") || lines.isBlank(start - 1))) {
            start--;
        }
        while (start < fault && lines.isBlank(start)) {
            start++;
        }
        String first = lines.body(start).strip();
        if (fault - start > LONG_LISTING
                && (first.startsWith("def ") || first.startsWith("async def ") || first.startsWith("@"))) {
            marks.fold(start + 1, fault - LINES_BEFORE_THE_FAULT, "");
        }
    }
}
