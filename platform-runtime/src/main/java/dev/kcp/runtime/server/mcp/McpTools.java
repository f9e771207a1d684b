package dev.kcp.runtime.server.mcp;

import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.plugin.tool.Parameter;
import dev.kcp.runtime.server.Platform;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The tools that are offered over MCP. It is apart from the server, so that hooks do not load the SDK. */
public final class McpTools {
    private McpTools() {}

    /** What {@code tools/list} has. */
    static Map<String, BoundTool<?>> listed(Platform platform) {
        return named(platform.tools(), platform.config().get(RuntimeSettings.LIST_ALIASES));
    }

    /** By name; of two with one name, the first. */
    static Map<String, BoundTool<?>> named(List<BoundTool<?>> tools, boolean withAliases) {
        var named = new LinkedHashMap<String, BoundTool<?>>();
        tools.forEach(bound -> bound.tool().mcpName().ifPresent(name -> named.putIfAbsent(name, bound)));
        if (withAliases) {
            tools.forEach(bound -> bound.tool().aliasName().ifPresent(name -> named.putIfAbsent(name, bound)));
        }
        return named;
    }

    /** Equal for equal lists of tools, also across a restart. A client that sees it change asks for the list again. */
    public static String fingerprint(Platform platform) {
        int hash = Boolean.hashCode(platform.config().get(RuntimeSettings.LIST_ALIASES));
        for (BoundTool<?> bound : platform.tools()) {
            hash = 31 * hash + Objects.hash(bound.tool().mcpName(), bound.tool().description());
            for (Parameter parameter : bound.parameters()) {
                hash = 31 * hash + parameter.name().hashCode();
            }
        }
        return Integer.toString(hash);
    }
}
