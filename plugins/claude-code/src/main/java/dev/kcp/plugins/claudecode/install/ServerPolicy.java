package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings that keep the client from starting the MCP server of kcp's plugin, which has the tools and carries most hooks.
 *
 * @param sources the strongest first
 * @param managedFolders where an organisation's files are
 */
record ServerPolicy(Caller user, List<ClientSettings.Source> sources, Path launcher, List<Path> managedFolders) {
    private static final String ALLOWED = "allowedMcpServers";
    private static final String DENIED = "deniedMcpServers";

    List<Switch> against() {
        Path file = ClientFolders.state(user);
        JsonValue state = Jackson.read(file);
        JsonValue project = state.get("projects").get(project().toString());
        return Stream.of(
                        exclusiveList(),
                        denied(),
                        notAllowed().stream(),
                        disabled(project, file).stream(),
                        duplicates(state, file, "user"),
                        duplicates(project, file, "local"))
                .flatMap(found -> found)
                .toList();
    }

    /** With this file the client starts only the servers in it, and none of a plugin. */
    private Stream<Switch> exclusiveList() {
        return managedFolders.stream()
                .map(folder -> folder.resolve("managed-mcp.json"))
                .filter(Files::isRegularFile)
                .map(file -> new Switch("mcpServers", file.toString(), "use " + ALLOWED + " in place of that file"));
    }

    private Stream<Switch> denied() {
        return sources.stream()
                .filter(source -> source.settings().get(DENIED).items().stream()
                        .anyMatch(entry ->
                                isKcp(entry) || entry.get("serverName").text().equals(Marketplace.SERVER)))
                .map(source -> new Switch(DENIED, source.name(), "remove kcp's entry from it"));
    }

    /** The lists add up. They admit a plugin's server only by its command, not by a name. */
    private Optional<Switch> notAllowed() {
        boolean onlyManaged = sources.stream()
                .anyMatch(source -> Switch.isManaged(source)
                        && source.settings().get("allowManagedMcpServersOnly").isTrue());
        List<ClientSettings.Source> lists = sources.stream()
                .filter(source -> source.settings().get(ALLOWED).isArray())
                .filter(source -> !onlyManaged || Switch.isManaged(source))
                .toList();
        String entry = "{\"serverCommand\":" + Jackson.MAPPER.valueToTree(command()) + "}";
        return lists.stream()
                        .flatMap(source -> source.settings().get(ALLOWED).items().stream())
                        .anyMatch(this::isKcp)
                ? Optional.empty()
                : lists.stream()
                        .findFirst()
                        .map(source -> new Switch(ALLOWED, source.name(), "add " + entry + " to it"));
    }

    private static Optional<Switch> disabled(JsonValue project, Path file) {
        return Optional.of(new Switch(
                        "disabledMcpServers",
                        file.toString(),
                        "enable " + Marketplace.SERVER + " in /mcp, in this project"))
                .filter(_ -> texts(project.get("disabledMcpServers")).contains(Marketplace.SERVER));
    }

    /** The client drops a plugin's server if the user has added one with the same command. */
    private Stream<Switch> duplicates(JsonValue section, Path file, String scope) {
        JsonValue servers = section.get("mcpServers");
        return servers.fields().keySet().stream()
                .filter(name -> Stream.concat(
                                Stream.of(servers.get(name).get("command").text()),
                                texts(servers.get(name).get("args")).stream())
                        .toList()
                        .equals(command()))
                .map(name -> new Switch(
                        "mcpServers." + name + ", a second entry for kcp,",
                        file.toString(),
                        "run 'claude mcp remove --scope " + scope + " " + Text.shellWord(name) + "'"));
    }

    private boolean isKcp(JsonValue entry) {
        return texts(entry.get("serverCommand")).equals(command());
    }

    private List<String> command() {
        return List.of(launcher.toString(), "mcp");
    }

    /** The client keeps a project's choices under its checkout's root, or else under the folder. */
    private Path project() {
        return Stream.iterate(user.folder(), Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .orElse(user.folder());
    }

    private static List<String> texts(JsonValue list) {
        return list.items().stream().map(JsonValue::text).toList();
    }
}
