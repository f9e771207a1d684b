package dev.kcp.api.text;

import java.util.regex.Pattern;

/**
 * The escape sequences by which a program colours its output or moves a terminal's cursor.
 *
 * @apiNote Stable.
 * @since 1.1
 */
public final class Ansi {
    /** One control sequence (CSI), as ECMA-48 defines it. */
    public static final Pattern SEQUENCE = Pattern.compile("\\e\\[[0-?]*+[ -/]*+[@-~]");

    private Ansi() {}

    /** The text without its control sequences. */
    public static String strip(String text) {
        return text.indexOf('\033') < 0 ? text : SEQUENCE.matcher(text).replaceAll("");
    }
}
