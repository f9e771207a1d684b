package dev.kcp.runtime.server.mcp;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.agent.McpDialect;
import dev.kcp.api.config.Config;
import dev.kcp.api.tool.ToolHint;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.plugin.Agents;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.ToolRegistry;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.plugin.tool.Parameter;
import dev.kcp.runtime.server.tool.ShowTool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What is offered over MCP. It is apart from the server, so that hooks do not load the SDK. */
public record McpCatalog(ToolRegistry tools, Supplier<Plugins> plugins, Agents agents, Config config) {
    /** Every request repeats the instructions. {@code kcp_show} needs none, since its description is always loaded. */
    private static final String OWN_INSTRUCTIONS =
            "kcp_search finds past sessions and output; use it when earlier work may help.";

    /** The runtime's lines, and then those of the running plugins that name none of these tools. */
    String instructions(Set<String> withheld) {
        return Stream.concat(Stream.of(OWN_INSTRUCTIONS), plugins.get().instructions())
                .filter(line -> Stream.of(line.split("[^\\w-]+", -1)).noneMatch(withheld::contains))
                .collect(joining("\n"));
    }

    /** The names of the tools that may run, read or fetch. Takes those that are known only to read what is stored. */
    Set<String> reachingBeyond(List<String> storeReaders) {
        Map<String, BoundTool<?>> tools = callable();
        tools.entrySet()
                .removeIf(named -> named.getValue().tool().hints().contains(ToolHint.STORE_ONLY)
                        || (named.getValue().tool().isReadOnly() && storeReaders.contains(named.getKey())));
        return tools.keySet();
    }

    /** What {@code tools/list} has, by name. */
    Map<String, BoundTool<?>> listed() {
        return named(config.get(RuntimeSettings.LIST_ALIASES));
    }

    /** What {@code tools/call} answers to, by name. */
    Map<String, BoundTool<?>> callable() {
        return named(true);
    }

    /** What each session pays for this server: the instructions, the names, and the one schema that is always loaded. */
    public String standingText() {
        return standingText(Set.of());
    }

    /** The same for a client that is not offered these tools. */
    String standingText(Set<String> withheld) {
        String prefix = agents.mcpDialects().stream()
                .map(McpDialect::toolPrefix)
                .findFirst()
                .orElse("");
        return instructions(withheld)
                + listed().entrySet().stream()
                        .filter(tool -> !withheld.contains(tool.getKey()))
                        .map(tool -> prefix
                                + tool.getKey()
                                + (tool.getKey().equals(ShowTool.NAME)
                                        ? tool.getValue().tool().description()
                                                + tool.getValue().schema()
                                        : ""))
                        .collect(joining());
    }

    /** Equal for equal lists of tools, also across a restart. A client that sees it change asks for the list again. */
    public String fingerprint() {
        int hash = Boolean.hashCode(config.get(RuntimeSettings.LIST_ALIASES));
        for (BoundTool<?> bound : tools.all()) {
            hash = 31 * hash + Objects.hash(bound.tool().mcpName(), bound.tool().description());
            for (Parameter parameter : bound.parameters()) {
                hash = 31 * hash + parameter.name().hashCode();
            }
        }
        return Integer.toString(hash);
    }

    /** Of two tools with one name, the first counts. */
    private Map<String, BoundTool<?>> named(boolean withAliases) {
        var named = new LinkedHashMap<String, BoundTool<?>>();
        List<BoundTool<?>> all = tools.all();
        all.forEach(bound -> bound.tool().mcpName().ifPresent(name -> named.putIfAbsent(name, bound)));
        if (withAliases) {
            all.forEach(bound -> bound.tool().aliasName().ifPresent(name -> named.putIfAbsent(name, bound)));
        }
        return named;
    }
}
