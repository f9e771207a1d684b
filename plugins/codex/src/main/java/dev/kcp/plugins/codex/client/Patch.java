package dev.kcp.plugins.codex.client;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The input of the client's tool for edits.
 *
 * @param folder what the patch's relative paths start from; empty for the session's folder
 */
public record Patch(String text, String folder) {
    /** The name of that tool. */
    public static final String TOOL = "apply_patch";

    private static final Pattern FILE = Pattern.compile("(?m)^\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to): (.+)$");
    private static final Pattern HEREDOC = Pattern.compile(
            "\\s*(?:cd\\s+(['\"]?)([^\\n&]+?)\\1\\s*&&\\s*)?apply_?patch\\s+(?:<<|\\*\\*\\* Begin Patch)");

    /** The patch in a command line that the client applies itself, without a shell. */
    public static Optional<Patch> inCommand(String command) {
        Matcher start = HEREDOC.matcher(command);
        return start.lookingAt()
                ? Optional.of(new Patch(command, start.group(2) == null ? "" : start.group(2)))
                : Optional.empty();
    }

    /** The files that it adds, changes, deletes or moves to. */
    public List<String> files() {
        return FILE.matcher(text)
                .results()
                .map(found -> found.group(1).strip())
                .map(file -> folder.isEmpty() || file.startsWith("/") ? file : folder + "/" + file)
                .distinct()
                .toList();
    }
}
