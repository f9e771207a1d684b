package dev.kcp.plugins.transcriptindex.exchange;

import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code kcp why} is asked about: {@code FILE}, {@code FILE:LINE} or {@code FILE:FIRST-LAST}.
 *
 * @param name the file as it was typed
 * @param first counted from 1; 0 for the whole file
 */
record WhyTarget(String name, Path file, int first, int last) {
    private static final int MAX_BYTES = 4 << 20;
    private static final int MAX_LINES = 2_000;
    /** A column after the line, as compilers print it, is ignored. */
    private static final Pattern WITH_LINES = Pattern.compile("(.+?):(\\d{1,9})(?:[-,](\\d{1,9})|:\\d+)?:?");

    private static final String USAGE =
            "give a file, with a line or a range if you like, as in: kcp why src/Main.java:40-52";

    static WhyTarget parse(String given, Path folder) {
        if (given.isBlank() || given.length() > 4_096 || given.indexOf('\0') >= 0) {
            throw new BadInputException(USAGE);
        }
        Path whole = folder.resolve(given).normalize();
        Matcher parts = WITH_LINES.matcher(given);
        if (Files.isRegularFile(whole) || !parts.matches()) {
            if (Files.isDirectory(whole) || (!Files.exists(whole) && given.matches(".*:[^/]*"))) {
                throw new BadInputException(USAGE);
            }
            return new WhyTarget(given, whole, 0, 0);
        }
        int first = Integer.parseInt(parts.group(2));
        int last = parts.group(3) == null ? first : Integer.parseInt(parts.group(3));
        if (first < 1 || last < first || last - first >= MAX_LINES) {
            throw new BadInputException("lines are counted from 1, and a range such as 40-52 has at most 2,000");
        }
        return new WhyTarget(parts.group(1), folder.resolve(parts.group(1)).normalize(), first, last);
    }

    boolean hasLines() {
        return first > 0;
    }

    /** The file's present lines. */
    List<String> read() {
        String shown = Text.oneLine(name, 200);
        if (!Files.isRegularFile(file)) {
            throw new BadInputException("there is no file " + shown
                    + " to read the line from; without a line, a file that is gone will do");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new BadInputException(shown + " is over 4 MB; ask without a line");
            }
            List<String> lines =
                    new String(bytes, StandardCharsets.UTF_8).lines().toList();
            if (first > lines.size()) {
                throw new BadInputException(
                        "there is no line " + first + "; " + shown + " has " + Text.count(lines.size(), "line"));
            }
            return lines;
        } catch (IOException e) {
            throw new BadInputException("cannot read " + shown + ": " + Text.cause(e));
        }
    }
}
