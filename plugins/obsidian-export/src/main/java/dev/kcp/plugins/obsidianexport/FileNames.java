package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.tool.BadInputException;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** Makes names that every file system takes, and that a wikilink can hold. */
final class FileNames {
    private static final int MAX_CHARS = 50;
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Z}<>:\"/\\\\|?*#^\\[\\]%`$]+");
    private static final Pattern WINDOWS_DEVICE =
            Pattern.compile("(?i)^(con|prn|aux|nul|com[\\d¹²³]|lpt[\\d¹²³])(?= *(?:\\.|$))");

    private FileNames() {}

    /** Makes a name without an extension; empty if no character of the text can stand in one. */
    static String safe(String text) {
        String name = UNSAFE.matcher(Normalizer.normalize(text, Normalizer.Form.NFC))
                .replaceAll(" ")
                .replaceFirst("^[ .-]++", "");
        String start = name.substring(
                0, name.offsetByCodePoints(0, Math.min(MAX_CHARS, name.codePointCount(0, name.length()))));
        return WINDOWS_DEVICE.matcher(start.replaceFirst("[ .]+$", "")).replaceFirst("$1_");
    }

    /** Makes a {@link #safe} name of a user's argument, and refuses an argument that leaves none. */
    static String required(String argument, String text) {
        String name = safe(text);
        if (name.isEmpty()) {
            throw new BadInputException("'" + argument + "' needs a letter or digit, since it names a file");
        }
        return name;
    }
}
