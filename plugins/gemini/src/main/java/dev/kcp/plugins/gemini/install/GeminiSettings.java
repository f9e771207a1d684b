package dev.kcp.plugins.gemini.install;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.plugins.gemini.client.HookCommand;
import dev.kcp.plugins.gemini.client.Names;
import dev.kcp.settings.JsonText;
import dev.kcp.settings.Receipt;
import dev.kcp.settings.SettingsFile;
import dev.kcp.settings.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** kcp's entries in the user's {@code settings.json}: one MCP server, and one hook for each event. */
final class GeminiSettings {
    static final List<String> EVENTS =
            List.of("SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent", "SessionEnd");

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final JsonPointer SERVERS = JsonPointer.compile("/mcpServers");
    private static final JsonPointer SERVER = SERVERS.appendProperty(Names.KCP);
    private static final JsonPointer HOOKS = JsonPointer.compile("/hooks");
    private static final int HOOK_TIMEOUT_MILLIS = 10_000;

    /** By this, kcp tells its server from one of the user's with the same name. */
    private static final String DESCRIPTION = "Added by kcp install";

    /** Whose the MCP server named {@code kcp} is. */
    enum Server {
        NONE,
        USERS,
        /** An install wrote it, but for another home or launcher. */
        OTHER_INSTALL,
        THIS_INSTALL
    }

    private final SettingsFile file;
    private final Path home;
    private final Path launcher;

    /** Refuses a file that cannot be parsed. */
    GeminiSettings(Path path, Path home, Path launcher) throws IOException {
        this.home = home;
        this.launcher = launcher;
        file = new SettingsFile(
                path,
                Syntax.JSON_WITH_COMMENTS,
                List.of(SERVERS, HOOKS),
                EVENTS.stream().map(HOOKS::appendProperty).toList());
    }

    Receipt receipt(Instant now) throws IOException {
        return file.receipt(List.of(), now);
    }

    Server server() {
        JsonNode server = file.tree().at(SERVER);
        if (server.isMissingNode()) {
            return Server.NONE;
        }
        if (!server.path("description").asText().equals(DESCRIPTION)) {
            return Server.USERS;
        }
        return server.path("command").asText().equals(launcher.toString())
                        && server.at("/env/KCP_HOME").asText().equals(home.toString())
                        && server.path("args").equals(newServer().path("args"))
                ? Server.THIS_INSTALL
                : Server.OTHER_INSTALL;
    }

    /** The events at which no hook calls this install. A hook that the user wrote for kcp counts as doing so. */
    List<String> missingHooks() {
        return EVENTS.stream()
                .filter(event -> hooks(event, line -> line.equals(command()) || isUsersHook(line))
                        .isEmpty())
                .toList();
    }

    /** Adds what is missing, and points the entries of another install here. What the user added to them stays. */
    void register() throws IOException {
        JsonText text = switch (server()) {
            case NONE -> file.json().with(SERVERS, NODES.objectNode()).put(SERVERS, Names.KCP, newServer());
            case OTHER_INSTALL ->
                file.json()
                        .put(SERVER, "command", newServer().path("command"))
                        .put(SERVER, "args", newServer().path("args"))
                        .with(SERVER.appendProperty("env"), NODES.objectNode())
                        .put(SERVER.appendProperty("env"), "KCP_HOME", TextNode.valueOf(home.toString()));
            case USERS, THIS_INSTALL -> file.json();
        };
        for (String event : missingHooks()) {
            List<JsonPointer> stale = hooks(event, HookCommand::isInstalled);
            JsonPointer groups = HOOKS.appendProperty(event);
            text = stale.isEmpty()
                    ? text.with(groups, NODES.arrayNode()).add(groups, newGroup(event))
                    : text.put(stale.getFirst(), "command", TextNode.valueOf(command()));
        }
        file.save(text);
    }

    /** Takes kcp's entries out, unless another install that still exists has taken them over. */
    void unregister(Receipt receipt) throws IOException {
        Path registered = Path.of(file.tree().at(SERVER).path("command").asText());
        if (server() == Server.OTHER_INSTALL && isOtherLauncher(registered)) {
            return;
        }
        // Beside the user's own server, only a hook's line tells whose it is.
        Predicate<String> isOurs = server() == Server.USERS ? command()::equals : HookCommand::isInstalled;
        JsonText text = file.json();
        for (String event : EVENTS.reversed()) {
            for (JsonPointer hook : hooks(event, isOurs).reversed()) {
                JsonNode tree = text.tree();
                JsonPointer group = hook.head().head();
                text = tree.at(hook.head()).size() == 1
                        ? receipt.remove(text, group.head(), tree.at(group).toString())
                        : text.remove(hook.head(), tree.at(hook).toString(), "");
            }
        }
        file.restore(server() == Server.USERS ? text : receipt.remove(text, SERVERS, Names.KCP), receipt);
    }

    private boolean isOtherLauncher(Path program) throws IOException {
        return Files.isRegularFile(program) && !(Files.exists(launcher) && Files.isSameFile(program, launcher));
    }

    private static boolean isUsersHook(String line) {
        return HookCommand.callsKcp(line) && !HookCommand.isInstalled(line);
    }

    /** The places of an event's hooks with such a command. */
    private List<JsonPointer> hooks(String event, Predicate<String> command) {
        var found = new ArrayList<JsonPointer>();
        JsonPointer groups = HOOKS.appendProperty(event);
        for (int group = 0; group < file.tree().at(groups).size(); group++) {
            JsonPointer place = groups.appendIndex(group).appendProperty("hooks");
            JsonNode hooks = file.tree().at(place);
            for (int hook = 0; hook < hooks.size(); hook++) {
                if (command.test(hooks.path(hook).path("command").asText())) {
                    found.add(place.appendIndex(hook));
                }
            }
        }
        return found;
    }

    private String command() {
        return HookCommand.of(home, launcher);
    }

    private ObjectNode newServer() {
        ObjectNode server = NODES.objectNode().put("command", launcher.toString());
        server.putArray("args").add("mcp").add("--agent").add(Names.AGENT);
        server.putObject("env").put("KCP_HOME", home.toString());
        return server.put("description", DESCRIPTION);
    }

    private ObjectNode newGroup(String event) {
        ObjectNode group = NODES.objectNode();
        // Each hook is a process, and only a command needs one before it.
        if (event.equals("BeforeTool")) {
            group.put("matcher", "^" + Names.SHELL + "$");
        }
        group.putArray("hooks")
                .addObject()
                .put("name", Names.KCP)
                .put("type", "command")
                .put("command", command())
                .put("timeout", HOOK_TIMEOUT_MILLIS);
        return group;
    }
}
