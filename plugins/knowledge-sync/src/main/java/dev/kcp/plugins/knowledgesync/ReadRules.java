package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The agents' Read rules that hold for a source. There are none unless a model added it.
 *
 * @param client those of the caller who asks for this sync, if it works in the project from which the source was added
 */
record ReadRules(List<Permissions> permissions, Optional<Permissions> client) {
    /** Claude Code names its project in this variable, since its working folder follows {@code cd}. */
    private static final String PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR";

    /** The project whose rules will hold for a source that this caller adds; empty if the caller is a person. */
    static String folderOf(Caller caller) {
        return caller.isAgent()
                ? caller.folder()
                        .resolve(caller.variable(PROJECT_VARIABLE).orElse(""))
                        .toString()
                : "";
    }

    /** The rules of the project from which the source was added, and those of the caller who asks for this sync. */
    static ReadRules of(PluginContext context, Source source, @Nullable Caller caller) {
        if (source.rulesFolder().isEmpty()) {
            return new ReadRules(List.of(), Optional.empty());
        }
        Optional<Permissions> callers = Optional.ofNullable(caller).map(context::permissions);
        Permissions projects = context.permissions(callerIn(source.rulesFolder(), context.environment()));
        return new ReadRules(
                Stream.concat(callers.stream(), Stream.of(projects)).toList(),
                caller != null && folderOf(caller).equals(source.rulesFolder()) ? callers : Optional.empty());
    }

    /** Asks the client itself, so it is only for a file that is about to be read. */
    boolean clientRefuses(Path file) {
        return client.flatMap(rules -> rules.refusing(ToolCall.read(file.toString())))
                .isPresent();
    }

    boolean refuse(Path file) {
        return permissions.stream().anyMatch(rules -> rules.refusingRead(file).isPresent());
    }

    /**
     * Makes a caller who works in the project. A variable may name an agent's settings by a path that is relative to the
     * folder from which the daemon was started, so such a path is made absolute before the folder changes.
     */
    static Caller callerIn(String project, Map<String, String> daemonEnvironment) {
        Path startFolder = Path.of(daemonEnvironment.getOrDefault("PWD", project));
        var environment = new HashMap<>(daemonEnvironment);
        environment.replaceAll((_, value) -> !value.isEmpty() && Files.isDirectory(startFolder.resolve(value))
                ? startFolder.resolve(value).toString()
                : value);
        environment.put(PROJECT_VARIABLE, project);
        environment.put("PWD", project);
        return new Caller(new Session("", null, Path.of(project), null), environment);
    }
}
