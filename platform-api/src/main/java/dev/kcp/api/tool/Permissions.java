package dev.kcp.api.tool;

import dev.kcp.api.hook.ToolCall;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the user has told their agents not to do unasked. A tool that acts in place of one of the client's keeps to it.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Permissions {
    /**
     * A deny rule, or an ask rule that names something: kcp cannot ask.
     *
     * @param specifier what stands in the brackets of {@code Bash(git push:*)}; empty for the whole tool
     * @param source the settings file, or the client's flag
     */
    record Rule(String tool, String specifier, String source) {
        /** As the user wrote it, and where. */
        @Override
        public String toString() {
            return tool + (specifier.isEmpty() ? "" : "(" + specifier + ")") + " in " + source;
        }
    }

    /** The rules for one of the client's tools, such as {@code Bash} or {@code WebFetch}. */
    List<Rule> refusing(String tool);

    /**
     * The rules for the client's tool of that kind, such as its shell.
     *
     * @since 1.1
     */
    List<Rule> refusing(ToolCall.Kind kind);

    /**
     * Whether a rule against reading covers the path as it is written. It does not look at the disk, and so is quick.
     *
     * @since 1.1
     */
    default boolean refusesReadAsWritten(Path file) {
        return refusingRead(file).isPresent();
    }

    /** The {@code Read} rule that covers a file, by its own path or by where its links lead. */
    Optional<Rule> refusingRead(Path file);

    /** The settings file that turns the client's Bash sandbox on, if one does. */
    Optional<String> sandbox();
}
