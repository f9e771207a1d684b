package dev.kcp.api.file;

import java.util.regex.Pattern;

/**
 * Files that a plugin keeps in kcp's home, outside its database. {@code KCP_HOME} may be any folder, so kcp backs up and
 * deletes only what is declared.
 *
 * @param folder a folder directly in the home, or empty for the home itself
 * @param names a regular expression for the whole names of entries in that folder
 * @param role what kcp does with them
 * @apiNote Experimental.
 * @since 1.1
 */
public record OwnedFile(String folder, String names, Role role) {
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
