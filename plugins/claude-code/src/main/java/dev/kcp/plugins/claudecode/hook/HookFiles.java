package dev.kcp.plugins.claudecode.hook;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Projects;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.permission.ClientSettings;
import dev.kcp.support.UserText;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Finds the places where the caller's Claude Code has hooks: its settings, and the plugins that it loads. */
record HookFiles(Caller caller, Projects projects, JsonValue.Parser parser) {
    /** The hooks of one place, by event, and the entry files of its mods. A place that kcp cannot read may have any. */
    record Found(String name, JsonValue hooks, boolean isReadable, List<Path> modules) {
        Found(String name, JsonValue hooks, boolean isReadable) {
            this(name, hooks, isReadable, List.of());
        }
    }

    private static final String MANIFEST = ".claude-plugin/plugin.json";

    private static final int MAX_FILE_BYTES = 8 << 20;

    List<Found> read() {
        var sources = new ClientSettings(caller, projects, parser);
        List<ClientSettings.Source> settings = sources.read();
        var found = new ArrayList<Found>();
        var enabled = new HashMap<String, Boolean>();
        for (ClientSettings.Source source : settings) {
            found.add(new Found(source.name(), source.settings().get("hooks"), source.isReadable()));
            source.settings()
                    .get("enabledPlugins")
                    .fields()
                    .forEach((plugin, on) -> enabled.putIfAbsent(plugin, !Boolean.FALSE.equals(on)));
        }
        Stream.of(
                        enabled.entrySet().stream()
                                .filter(Map.Entry::getValue)
                                .flatMap(plugin -> foldersOf(plugin.getKey(), settings)),
                        caller.variable("CLAUDE_CODE_PLUGIN_DIRS").stream()
                                .flatMap(list -> Stream.of(list.split(File.pathSeparator, -1))))
                .flatMap(Function.identity())
                .filter(folder -> !folder.isEmpty())
                .distinct()
                .forEach(folder -> addPlugin(
                        caller.folder()
                                .resolve(folder.replaceFirst(
                                        "^~(?=/)",
                                        Matcher.quoteReplacement(
                                                caller.userHome().toString()))),
                        found));
        for (ClientSettings.PluginFlag flag : sources.pluginFlags()) {
            flag.folder()
                    .ifPresentOrElse(
                            folder -> addPlugins(folder, found),
                            () -> found.add(new Found(flag.name(), JsonValue.NULL, false)));
        }
        return found;
    }

    /** A folder without a manifest may be a plugin, or hold several. */
    private void addPlugins(Path folder, List<Found> found) {
        addPlugin(folder, found);
        if (Files.exists(folder.resolve(MANIFEST))) {
            return;
        }
        try {
            for (Path child : PrivateFiles.list(folder)) {
                if (Files.isDirectory(child)) {
                    addPlugin(child, found);
                } else if (child.toString().endsWith(".zip")) {
                    found.add(new Found(child.toString(), JsonValue.NULL, false));
                }
            }
        } catch (IOException _) {
            found.add(new Found(folder.toString(), JsonValue.NULL, false));
        }
    }

    /** Its installed copies, and its folder in a marketplace on this machine, from which the client reads it in place. */
    private Stream<String> foldersOf(String plugin, List<ClientSettings.Source> settings) {
        Path records = ClientFolders.config(caller).resolve("plugins");
        JsonValue installed =
                json(records.resolve("installed_plugins.json")).get("plugins").get(plugin);
        String name = plugin.replaceFirst("@.*", "");
        String marketplace = plugin.replaceFirst(".*@", "");
        Stream<String> inPlace = Stream.concat(
                        settings.stream()
                                .map(source -> source.settings()
                                        .get("extraKnownMarketplaces")
                                        .get(marketplace)
                                        .get("source")
                                        .get("path")),
                        Stream.of(json(records.resolve("known_marketplaces.json"))
                                .get(marketplace)
                                .get("source")
                                .get("path")))
                .flatMap(path -> path.string().stream())
                .map(caller.folder()::resolve)
                .flatMap(folder ->
                        json(folder.resolve(".claude-plugin/marketplace.json")).get("plugins").items().stream()
                                .filter(entry -> entry.get("name").text().equals(name))
                                .flatMap(entry -> entry.get("source").string().stream())
                                .map(source -> folder.resolve(source).toString()));
        return Stream.concat(
                oneOrMany(installed).map(copy -> copy.get("installPath").text()), inPlace);
    }

    /** A manifest may hold hooks, or name more files that do. */
    private void addPlugin(Path folder, List<Found> found) {
        Path manifest = folder.resolve(MANIFEST);
        Stream.concat(
                        Stream.of(new JsonValue("hooks/hooks.json")),
                        oneOrMany(json(manifest).get("hooks")))
                .forEach(entry -> {
                    Path file = entry.string().map(folder::resolve).orElse(manifest);
                    JsonValue hooks = entry.isObject() ? entry : json(file);
                    boolean isReadable = hooks.raw() != null || !Files.exists(file);
                    List<Path> modules = hooks.get("modules").items().stream()
                            .map(JsonValue::text)
                            .filter(name -> name.indexOf(0) < 0)
                            .map(name -> file.resolveSibling(name).normalize())
                            .toList();
                    found.add(new Found(
                            file.toString(), hooks.has("hooks") ? hooks.get("hooks") : hooks, isReadable, modules));
                });
    }

    private static Stream<JsonValue> oneOrMany(JsonValue value) {
        return value.isArray() ? value.items().stream() : Stream.of(value).filter(one -> one.raw() != null);
    }

    private JsonValue json(Path file) {
        try {
            return Files.isRegularFile(file) && Files.size(file) <= MAX_FILE_BYTES
                    ? parser.parse(UserText.decode(Files.readAllBytes(file)))
                    : JsonValue.NULL;
        } catch (IOException | JsonSyntaxException _) {
            return JsonValue.NULL;
        }
    }
}
