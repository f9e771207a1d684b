package dev.kcp.runtime.plugin;

import dev.kcp.runtime.plugin.tool.BoundTool;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tools of the runtime and of the running plugins. */
public final class ToolRegistry {
    private final Supplier<List<BoundTool<?>>> bindOwn;
    private final Supplier<Plugins> plugins;
    private @Nullable List<BoundTool<?>> own;

    /** The runtime's own are bound at first use, since that sets up Jackson, for which the plugins' start need not wait. */
    public ToolRegistry(Supplier<List<BoundTool<?>>> bindOwn, Supplier<Plugins> plugins) {
        this.bindOwn = bindOwn;
        this.plugins = plugins;
    }

    /** The runtime's, and then the plugins'. Of two with one name, the first counts. */
    public List<BoundTool<?>> all() {
        return Stream.concat(
                        own().stream(), plugins.get().running().stream().flatMap(plugin -> plugin.tools().stream()))
                .toList();
    }

    /** Whether {@code kcp WORD} runs a tool. */
    public boolean hasCommand(String word) {
        return all().stream()
                .flatMap(bound -> bound.tool().command().stream())
                .anyMatch(command -> (command + " ").startsWith(word + " "));
    }

    private synchronized List<BoundTool<?>> own() {
        if (own == null) {
            own = bindOwn.get();
        }
        return own;
    }
}
