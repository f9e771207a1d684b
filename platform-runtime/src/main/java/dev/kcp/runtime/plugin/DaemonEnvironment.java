package dev.kcp.runtime.plugin;

import dev.kcp.runtime.base.Invocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The variables of the client that started the daemon, as far as plugins may see them. The others include the user's credentials.
 *
 * @param declarations those of all plugins
 */
public record DaemonEnvironment(Invocation starter, Supplier<List<Declarations>> declarations) {
    /** The variables that every daemon inherits, and those that a plugin declares. */
    public Map<String, String> visible() {
        return visibleWith(List.of());
    }

    /** Adds the variables of a plugin whose declarations are not yet published. */
    Map<String, String> visibleWith(List<String> names) {
        var visible = new HashMap<>(starter.environment());
        visible.keySet()
                .retainAll(Stream.concat(
                                Stream.concat(Invocation.INHERITED.stream(), names.stream()),
                                declarations.get().stream().flatMap(plugin -> plugin.variables().stream()))
                        .collect(Collectors.toSet()));
        visible.put("HOME", starter.userHome().toString());
        visible.put("KCP_HOME", starter.home().root().toString());
        visible.put("PWD", starter.folder().toString());
        return Map.copyOf(visible);
    }
}
