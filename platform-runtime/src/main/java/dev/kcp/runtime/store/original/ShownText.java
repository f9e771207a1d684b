package dev.kcp.runtime.store.original;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.kcp.api.text.Ansi;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What is kept, beside an original, of the text that the model got in its place. */
final class ShownText {
    /** The client itself shows far less. */
    static final int MAX_CHARS = 100_000;

    private static final String WITHHELD = "[kcp: a line that is not kept, since the output held a secret]";
    private static final Pattern GAP = Pattern.compile("\\[kcp: [\\d -]*lines?[\\d -]* not shown[;\\]].*");
    private static final Pattern LINE_NUMBER = Pattern.compile("^\\s*+\\d++[:\\t]");

    private ShownText() {}

    /**
     * Withholds each shown line that is neither a gap marker nor in the masked original. A cut can leave a fragment of
     * a secret or of forgotten text, which masking would not recognise.
     */
    static String verifiedLines(String shown, byte[] maskedOriginal) {
        Set<String> unknown = shown.lines().map(ShownText::bare).collect(toCollection(HashSet::new));
        new String(maskedOriginal, UTF_8).lines().map(ShownText::bare).forEach(unknown::remove);
        return shown.lines()
                .map(line -> unknown.contains(bare(line)) && !GAP.matcher(line).matches() ? WITHHELD : line)
                .collect(joining("\n"));
    }

    private static String bare(String line) {
        return LINE_NUMBER.matcher(Ansi.strip(line)).replaceAll("").strip();
    }
}
