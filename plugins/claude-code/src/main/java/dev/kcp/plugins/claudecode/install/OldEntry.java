package dev.kcp.plugins.claudecode.install;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.text.Text;
import dev.kcp.settings.JsonText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A hook or an MCP server of a tool that kcp replaces, in one of the client's files. It is known by its command, not by its name. */
sealed interface OldEntry {
    /** The tool that it starts. */
    String tool();

    /** The text without it. */
    JsonText removeFrom(JsonText json) throws IOException;

    /** The text with it, unless the user has put it, or another in its place, there meanwhile. */
    JsonText restoreTo(JsonText json) throws IOException;

    /** Whether the other starts the same tool in the same place. */
    boolean isSame(OldEntry entry);

    /** All in a file, for the user and for each project. */
    static List<OldEntry> in(JsonNode tree) {
        var found = new ArrayList<OldEntry>(Hook.in(tree));
        found.addAll(Server.in(tree, JsonPointer.empty()));
        tree.path("projects")
                .forEachEntry((project, _) -> found.addAll(
                        Server.in(tree, JsonPointer.compile("/projects").appendProperty(project))));
        return found;
    }

    /**
     * One handler of an event.
     *
     * @param group its matcher and its siblings
     */
    record Hook(String tool, JsonPointer event, int index, JsonNode group, JsonNode handler) implements OldEntry {
        static List<Hook> in(JsonNode tree) {
            var found = new ArrayList<Hook>();
            tree.path("hooks").forEachEntry((name, groups) -> {
                JsonPointer event = JsonPointer.compile("/hooks").appendProperty(name);
                for (int n = 0; n < groups.size(); n++) {
                    JsonNode handlers = groups.path(n).path("hooks");
                    for (JsonNode handler : handlers.isArray() ? handlers : List.<JsonNode>of()) {
                        Optional<String> tool =
                                OldTools.HOOKS.startedBy(handler.path("command").asText());
                        if (tool.isPresent()) {
                            found.add(new Hook(tool.get(), event, n, groups.get(n), handler));
                        }
                    }
                }
            });
            return found;
        }

        @Override
        public JsonText removeFrom(JsonText json) throws IOException {
            if (group.get("hooks").size() > 1) {
                return json.remove(event.appendIndex(index).appendProperty("hooks"), handler.toString(), "");
            }
            return json.tree().at(event).size() > 1
                    ? json.remove(event, group.toString(), "")
                    : json.remove(event.head(), event.last().getMatchingProperty(), "");
        }

        @Override
        public JsonText restoreTo(JsonText json) throws IOException {
            if (in(json.tree()).stream().anyMatch(this::isSame)) {
                return json;
            }
            ObjectNode alone = group.deepCopy();
            alone.putArray("hooks").add(handler);
            return json.with(event, Jackson.MAPPER.createArrayNode()).add(event, alone);
        }

        @Override
        public boolean isSame(OldEntry entry) {
            return entry instanceof Hook other
                    && other.event.equals(event)
                    && other.group.path("matcher").equals(group.path("matcher"))
                    && other.handler.path("command").equals(handler.path("command"));
        }
    }

    /** One member of an {@code mcpServers}. */
    record Server(String tool, JsonPointer servers, String name, JsonNode entry) implements OldEntry {
        static List<Server> in(JsonNode tree, JsonPointer section) {
            var found = new ArrayList<Server>();
            JsonPointer servers = section.appendProperty("mcpServers");
            tree.at(servers).forEachEntry((name, entry) -> {
                String line = Stream.concat(
                                Stream.of(entry.path("command")),
                                entry.path("args").valueStream())
                        .map(word -> Text.shellWord(word.asText()))
                        .collect(Collectors.joining(" "));
                OldTools.SERVERS.startedBy(line).ifPresent(tool -> found.add(new Server(tool, servers, name, entry)));
            });
            return found;
        }

        @Override
        public JsonText removeFrom(JsonText json) throws IOException {
            return json.remove(servers, name, "");
        }

        @Override
        public JsonText restoreTo(JsonText json) throws IOException {
            return json.tree().at(servers).has(name)
                    ? json
                    : json.with(servers, Jackson.MAPPER.createObjectNode()).put(servers, name, entry);
        }

        @Override
        public boolean isSame(OldEntry entry) {
            return entry instanceof Server other
                    && other.tool.equals(tool)
                    && other.servers.equals(servers)
                    && other.name.equals(name);
        }
    }
}
