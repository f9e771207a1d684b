package dev.kcp.api.text;

import java.net.UnknownHostException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Bounds and words text in the way that all of kcp's messages do.
 *
 * @apiNote Stable.
 * @since 1.1
 */
public final class Text {
    private static final Pattern SPACE =
            Pattern.compile(Ansi.SEQUENCE + "|([\\s\\p{Cntrl}\\x{80}-\\x{9f}\\p{Zl}\\p{Zp}]++)");

    private Text() {}

    /** The text on one line of at most {@code chars} characters, with nothing that a terminal would act on. */
    public static String oneLine(String text, int chars) {
        String start = truncate(text, (int) Math.min(Integer.MAX_VALUE, 20L * chars));
        String line =
                isPlain(start) ? start : SPACE.matcher(start).replaceAll(found -> found.group(1) == null ? "" : " ");
        return abbreviate(line.strip(), chars);
    }

    /**
     * Whether it is printable ASCII with single spaces. Most text is, and this is many times faster than a pattern.
     *
     * @since 1.1
     */
    public static boolean isPlain(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c < ' ' || c > '~' || (c == ' ' && at > 0 && text.charAt(at - 1) == ' ')) {
                return false;
            }
        }
        return true;
    }

    /** At most {@code chars} characters, of which the last is an ellipsis if any are missing. */
    public static String abbreviate(String text, int chars) {
        return text.length() <= chars ? text : truncate(text, chars - 1) + "…";
    }

    /** The first {@code chars} characters, or one fewer where that would split a surrogate pair. */
    public static String truncate(String text, int chars) {
        return text.length() <= chars
                ? text
                : text.substring(0, chars > 0 && Character.isLowSurrogate(text.charAt(chars)) ? chars - 1 : chars);
    }

    /** A number with commas between its thousands. */
    public static String number(long value) {
        var digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** A number with its noun, such as "1 line" or "5,000 lines". */
    public static String count(long value, String noun) {
        return count(value, noun, noun + "s");
    }

    /** A number with a noun whose plural is irregular, such as "2 matches". */
    public static String count(long value, String singular, String plural) {
        return number(value) + " " + (value == 1 ? singular : plural);
    }

    /** What went wrong, on one line and with no class's name: the message of the first exception that has one of its own. */
    public static String cause(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null
                && (cause.getMessage() == null
                        || cause.getMessage().equals(cause.getCause().toString()))) {
            cause = cause.getCause();
        }
        String message = cause.getMessage();
        if (message == null || message.isBlank()) {
            return kind(cause);
        }
        return oneLine(
                (namesOnlyItsSubject(cause) ? kind(cause) + ": " : "")
                        + message.replaceAll("\\b(?:[a-z]\\w*+\\.)++\\w*(?:Exception|Error): ", ""),
                2_000);
    }

    /** Whether its message is a bare path or name, which does not say what is wrong with that. */
    private static boolean namesOnlyItsSubject(Throwable failure) {
        return (failure instanceof FileSystemException about && about.getReason() == null)
                || failure instanceof ReflectiveOperationException
                || failure instanceof LinkageError
                || failure instanceof OutOfMemoryError
                || failure instanceof UnknownHostException
                || failure instanceof CharacterCodingException;
    }

    /** The kind of failure in plain words, such as "no such file". */
    private static String kind(Throwable failure) {
        String words = failure.getClass()
                .getSimpleName()
                .replaceFirst("(Exception|Error)$", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT);
        return switch (words) {
            case "access denied" -> "permission denied";
            case "no class def found" -> "class not found";
            case "closed channel", "asynchronous close" -> "the connection was closed";
            case "connect" -> "no connection could be made";
            case "eof" -> "the data ends too early";
            case "", "io", "runtime", "illegal state", "null pointer" -> "no reason was given";
            default -> words;
        };
    }

    /** The text as one word of a POSIX shell. */
    public static String shellWord(String text) {
        return text.matches("[\\w/.@+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** How many line feeds lie from the index {@code from} up to {@code to}. */
    public static int newlines(String text, int from, int to) {
        int count = 0;
        for (int at = text.indexOf('\n', from, to); at >= 0; at = text.indexOf('\n', at + 1, to)) {
            count++;
        }
        return count;
    }
}
