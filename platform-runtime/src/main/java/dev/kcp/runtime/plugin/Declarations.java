package dev.kcp.runtime.plugin;

import dev.kcp.api.Plugin;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.install.Installer;
import dev.kcp.api.search.OwnedCollection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a plugin declares, which kcp needs whether or not it runs. */
public record Declarations(
        String pluginId,
        List<GuardedAgent> agents,
        List<Installer> installers,
        List<OwnedFile> files,
        List<OwnedCollection> collections,
        List<String> variables) {
    /** The methods of {@link Plugin} that declare. */
    static final Set<String> METHODS = Set.of("agents", "installers", "files", "collections", "variables");

    /** Asks the plugin, on this thread. Where no daemon runs there is no context for agents, and no use for them. */
    static Declarations of(Plugin plugin, Guard guard, Optional<AgentContext> context) {
        return new Declarations(
                guard.pluginId(),
                context.map(plugin::agents).orElse(List.of()).stream()
                        .map(agent -> new GuardedAgent(agent, guard))
                        .toList(),
                plugin.installers().stream()
                        .<Installer>map(installer -> new GuardedInstaller(installer, guard))
                        .toList(),
                List.copyOf(plugin.files()),
                List.copyOf(plugin.collections()),
                List.copyOf(plugin.variables()));
    }

    /** The files of all these plugins that have one of the roles. */
    public static List<OwnedFile> files(List<Declarations> plugins, OwnedFile.Role... roles) {
        return plugins.stream()
                .flatMap(plugin -> plugin.files().stream())
                .filter(file -> List.of(roles).contains(file.role()))
                .toList();
    }

    /** The collections of all these plugins. */
    public static Stream<OwnedCollection> collections(List<Declarations> plugins) {
        return plugins.stream().flatMap(plugin -> plugin.collections().stream());
    }

    /** The installers of all these plugins. */
    public static List<Installer> installers(List<Declarations> plugins) {
        return plugins.stream().flatMap(plugin -> plugin.installers().stream()).toList();
    }
}
