package dev.kcp.runtime.plugin;

import dev.kcp.api.Plugin;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.install.Installer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** What a plugin declares, which kcp needs whether or not it runs. */
public record Declarations(
        String pluginId,
        List<GuardedAgent> agents,
        List<Installer> installers,
        List<OwnedFile> files,
        List<String> variables) {
    /** The methods of {@link Plugin} that declare. */
    static final Set<String> METHODS = Set.of("agents", "installers", "files", "variables");

    /** Asks the plugin, on this thread. Where no daemon runs there is no context for agents, and no use for them. */
    static Declarations of(String id, Plugin plugin, Optional<AgentContext> context, Consumer<String> faults) {
        ClassLoader loader = plugin.getClass().getClassLoader();
        return new Declarations(
                id,
                context.map(plugin::agents).orElse(List.of()).stream()
                        .map(agent -> new GuardedAgent(agent, loader, faults))
                        .toList(),
                plugin.installers().stream()
                        .<Installer>map(installer -> new GuardedInstaller(installer, id, loader))
                        .toList(),
                List.copyOf(plugin.files()),
                List.copyOf(plugin.variables()));
    }

    /** The files of all these plugins that have one of the roles. */
    public static List<OwnedFile> files(List<Declarations> plugins, OwnedFile.Role... roles) {
        return plugins.stream()
                .flatMap(plugin -> plugin.files().stream())
                .filter(file -> List.of(roles).contains(file.role()))
                .toList();
    }

    /** The installers of all these plugins. */
    public static List<Installer> installers(List<Declarations> plugins) {
        return plugins.stream().flatMap(plugin -> plugin.installers().stream()).toList();
    }
}
