package dev.kcp.plugins.outputfilter.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks what differs between two runs that did the same: addresses, process ids, times of day and running times. */
public final class Incidentals {
    private static final String ADDRESS = "(?<=at |by |pc |bp |sp |ddress |\\+)0x\\p{XDigit}{2,}+";
    private static final String PROCESS = "(?<===)\\d++(?===)|(?<=pid=|tid=)\\d++|(?<=' \\()\\d++(?=\\) panicked)";
    private static final String UNIT = " ?(?:[mµun]?s|secs?|seconds?|min)\\b";
    private static final String AMOUNT = "(?:\\d++m ?(?=\\d))?\\d++(?:[.:]\\d++)?";

    /** A duration counts only where a runner reports its own. Elsewhere it may be a setting or a measurement. */
    private static final String DURATION = "(?<=\\bin |took |(?:[Tt]ime|[Ee]lapsed|Duration):? {1,12}|[(\\[] {0,3}|\\t)"
            + AMOUNT + UNIT + "|(?<=duration_ms:? )[\\d.]++";

    private static final String CLOCK = "(?:\\d{4}-\\d\\d-\\d\\d[T ])?\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d++)?";
    private static final Pattern ANY =
            Pattern.compile(String.join("|", "0x\\p{XDigit}{9,15}+\\b", ADDRESS, PROCESS, DURATION, CLOCK));

    /** In what a test compares, a time or a hexadecimal number is the value. */
    private static final Pattern COMPARISON = Pattern.compile(
            "(?i)assert|expect|received|actual|\\b(?:got|want|left|right):? | [!=]= |^\\s*+(?:[-+]|E) ");

    private static final Pattern IN_COMPARISON = Pattern.compile(ADDRESS + "|" + PROCESS);

    private Incidentals() {}

    /** The line without its timestamp, and with a fixed sign in place of each of the others. */
    public static String mask(String line) {
        String text = Timestamps.strip(line);
        String masked = mask(text, ANY);
        boolean compares = !masked.equals(text)
                && !text.contains(" is located ")
                && COMPARISON.matcher(text).find();
        return compares ? mask(text, IN_COMPARISON) : masked;
    }

    /** The pattern is tried only where a number begins, since a search would try it at every character. */
    private static String mask(String text, Pattern pattern) {
        Matcher matcher = null;
        StringBuilder masked = null;
        int from = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c < '0' || c > '9' || (at > 0 && Character.isLetterOrDigit(text.charAt(at - 1)))) {
                continue;
            }
            matcher = matcher == null ? pattern.matcher(text).useTransparentBounds(true) : matcher;
            if (matcher.region(at, text.length()).lookingAt()) {
                masked = masked == null ? new StringBuilder() : masked;
                masked.append(text, from, at).append('\0');
                from = matcher.end();
                at = from - 1;
            }
        }
        return masked == null ? text : masked.append(text, from, text.length()).toString();
    }
}
