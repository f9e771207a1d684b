package dev.kcp.api.file;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Files that a plugin keeps in kcp's home, outside its database. {@code KCP_HOME} may be any folder, so kcp backs up and
 * deletes only what is declared.
 *
 * @param folder a folder directly in the home, or empty for the home itself
 * @param names a regular expression for the whole names of entries in that folder
 * @param role what kcp does with them
 * @param lineFields for files of JSON lines, the fields that {@code kcp forget} goes by; see {@link #withLineFields}
 * @apiNote Experimental.
 * @since 1.1
 */
public record OwnedFile(String folder, String names, Role role, Optional<LineFields> lineFields) {
    /**
     * The fields of a JSON line that say where and when it happened.
     *
     * @param folder the name of the field with the project's folder. A line without it belongs to the folder of its
     *     session's previous line
     * @param time the name of the field with an ISO 8601 instant. A line without it counts as old
     */
    public record LineFields(String folder, String time) {}

    /** What becomes of a file. */
    public enum Role {
        /** Written by an installer. {@code kcp uninstall} deletes it. */
        PROGRAM,
        /** Written by the user. A backup holds it, and {@code kcp uninstall --purge} deletes it. */
        SETTINGS,
        /** Written by the plugin. {@code kcp uninstall --purge} deletes it. */
        DATA
    }

    /** Refuses a folder that is not directly in the home, and an expression that does not compile. */
    public OwnedFile {
        if (!folder.matches("|\\w[\\w.-]*")) {
            throw new IllegalArgumentException("a plugin's folder is a plain name in kcp's home, unlike " + folder);
        }
        var _ = Pattern.compile(names);
    }

    /** Files without declared line fields. */
    public OwnedFile(String folder, String names, Role role) {
        this(folder, names, role, Optional.empty());
    }

    /**
     * A copy that tells {@code kcp forget --project} how to read the lines of {@code Storage.appendJsonLines}. Without
     * it, the folder is the first field whose name begins with {@code project}, and the time is the first instant.
     *
     * @param folderField see {@link LineFields#folder}
     * @param timeField see {@link LineFields#time}
     */
    public OwnedFile withLineFields(String folderField, String timeField) {
        return new OwnedFile(folder, names, role, Optional.of(new LineFields(folderField, timeField)));
    }

    /** One file directly in the home. */
    public static OwnedFile named(String name, Role role) {
        return new OwnedFile("", Pattern.quote(name), role);
    }

    /** Whether it covers a path that is relative to the home, such as {@code commands/make.yaml}. */
    public boolean covers(String path) {
        String prefix = folder.isEmpty() ? "" : folder + "/";
        return path.startsWith(prefix)
                && path.indexOf('/', prefix.length()) < 0
                && path.substring(prefix.length()).matches("(?!\\.\\.?$)(?=[^\\x00]+$)(?:" + names + ")");
    }
}
