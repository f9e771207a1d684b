package dev.kcp.runtime.store.path;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A part of some output that quotes a file: a line as {@code grep} prints it, or a file's section of a diff.
 *
 * @param start the index of its first character
 * @param end the index after its last
 */
public record Quotation(int start, int end, String file) {
    /** A stored conversation indents its results by two. */
    private static final Pattern BEGINNING = Pattern.compile(
            "(?m)^ {0,2}(?:diff --git \\S++ b/([^\\n]{1,1000})|([^\\s:][^\\n:]{0,1000}?)(?::|-\\d{1,9}-))");

    private static final Pattern AFTER_A_SECTION = Pattern.compile("\\n {0,2}(?:diff --git |commit \\p{XDigit}{7})");

    /** A bare word before a colon is far more often a key or a label than a file, so a name needs a slash or a dot. */
    public static Stream<Quotation> in(String output) {
        return BEGINNING
                .matcher(output)
                .results()
                .filter(found -> found.group(1) != null
                        || found.group(2).indexOf('/') >= 0
                        || found.group(2).indexOf('.') >= 0)
                .map(found -> {
                    if (found.group(1) == null) {
                        int end = output.indexOf('\n', found.start());
                        return new Quotation(found.start(), end < 0 ? output.length() : end, found.group(2));
                    }
                    Matcher next = AFTER_A_SECTION.matcher(output);
                    return new Quotation(
                            found.start(),
                            next.find(found.end()) ? next.start() : output.length(),
                            found.group(1).strip());
                });
    }
}
