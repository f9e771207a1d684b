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
     * The rule that refuses every call of that kind, if one does.
     *
     * @since 1.1
     */
    default Optional<Rule> refusingAll(ToolCall.Kind kind) {
        return refusing(kind).stream()
                .filter(rule -> rule.specifier().isEmpty())
                .findFirst();
    }

    /**
     * The rule by which the client would refuse this call, or would ask about it by name. An agent may ask its client,
     * which may take up to three seconds, so call it once for each thing that the tool is about to do, not for each stored
     * text. Unless an agent knows better, any rule for a kind refuses every call of that kind but a read.
     *
     * @param call of the kind {@code SHELL}, {@code READ}, {@code EDIT} or {@code FETCH}. A command starts in the caller's
     *     folder, and a path is absolute. Or of the kind {@code KCP}, for a call by an {@linkplain Tool#alias alias}:
     *     its tool is the alias, and its subject the name whose rules the client has not applied
     * @throws BadInputException if the call cannot be checked against the rules
     * @since 1.1
     */
    default Optional<Rule> refusing(ToolCall call) {
        return call.kind() == ToolCall.Kind.READ
                ? refusingRead(Path.of(call.subject()))
                : refusing(call.kind()).stream().findFirst();
    }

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
