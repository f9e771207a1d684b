package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.json.JsonValue;
import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * The settings that keep the client from loading kcp's plugin at all.
 *
 * @param sources the strongest first
 * @param marketplace the folder that kcp is loaded from
 */
record PluginPolicy(List<ClientSettings.Source> sources, Path marketplace) {
    private static final String ALLOWED = "strictKnownMarketplaces";
    private static final String BLOCKED = "blockedMarketplaces";

    List<Switch> against() {
        return Stream.of(disabled().stream(), notAllowed().stream(), blocked())
                .flatMap(found -> found)
                .toList();
    }

    private Optional<Switch> disabled() {
        String key = "enabledPlugins.\"" + ClaudeSettings.PLUGIN + '"';
        return sources.stream()
                .filter(source -> source.settings().get("enabledPlugins").has(ClaudeSettings.PLUGIN))
                .findFirst()
                .filter(source -> source.settings()
                        .get("enabledPlugins")
                        .get(ClaudeSettings.PLUGIN)
                        .text()
                        .equals("false"))
                .map(source -> new Switch(key, source.name(), "set it to true there"));
    }

    /** The lists of an organisation's several files add up. */
    private Optional<Switch> notAllowed() {
        List<ClientSettings.Source> lists = sources.stream()
                .filter(source -> Switch.isManaged(source)
                        && source.settings().get(ALLOWED).isArray())
                .toList();
        String entry = ClaudeSettings.source(marketplace).toString();
        return lists.stream().anyMatch(source -> namesKcp(source.settings().get(ALLOWED)))
                ? Optional.empty()
                : lists.stream()
                        .findFirst()
                        .map(source -> new Switch(ALLOWED, source.name(), "add " + entry + " to it"));
    }

    private Stream<Switch> blocked() {
        return sources.stream()
                .filter(source ->
                        Switch.isManaged(source) && namesKcp(source.settings().get(BLOCKED)))
                .map(source -> new Switch(BLOCKED, source.name(), "remove the entry that matches " + marketplace));
    }

    private boolean namesKcp(JsonValue list) {
        return list.items().stream()
                .anyMatch(entry -> switch (entry.get("source").text()) {
                    case "directory" -> entry.get("path").text().equals(marketplace.toString());
                    case "pathPattern" -> matches(entry.get("pathPattern").text());
                    default -> false;
                });
    }

    private boolean matches(String pattern) {
        try {
            return Pattern.compile(pattern).matcher(marketplace.toString()).find();
        } catch (PatternSyntaxException _) {
            return false;
        }
    }
}
