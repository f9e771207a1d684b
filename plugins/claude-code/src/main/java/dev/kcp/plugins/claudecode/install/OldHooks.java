package dev.kcp.plugins.claudecode.install;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.support.UserText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The hooks of the tools that kcp replaces, in the client's settings. Beside kcp's they do the same work twice. */
record OldHooks(Path settings) {
    private record Found(String tool, JsonPointer group, JsonNode hook) {}

    private static final Map<String, Pattern> TOOLS = Map.of(
            "kcp-commands", Pattern.compile("\\.kcp/(?:hook\\.sh|post-hook\\.sh|cli\\.js)(?![\\w.-])"),
            "kcp-memory", Pattern.compile("\\.kcp/memory-hook\\.sh(?![\\w.-])"),
            "bpcontext", Pattern.compile("(?:^|[/\"'])bpcontext[\"']? +hook\\b"));

    /** The names of the tools that have any. */
    List<String> tools() throws IOException {
        return find(new ClaudeSettings(settings).tree()).stream()
                .map(Found::tool)
                .distinct()
                .sorted()
                .toList();
    }

    /** Takes them out, leaving all else as it is, and returns a copy of the file as it was. */
    Path retire() throws IOException {
        String before = UserText.decode(Files.readAllBytes(settings));
        Path backup = settings.resolveSibling(settings.getFileName() + ".before-kcp-"
                + Instant.now().toString().replaceAll("[-:.]", ""));
        Files.write(PrivateFiles.touch(backup), Files.readAllBytes(settings));
        var json = new JsonText(before);
        for (List<Found> left = find(json.tree()); !left.isEmpty(); left = find(json.tree())) {
            JsonPointer group = left.getFirst().group();
            JsonPointer hooks = group.appendProperty("hooks");
            JsonPointer event = group.head();
            JsonNode tree = json.tree();
            json = tree.at(hooks).size() > 1
                    ? json.remove(hooks, left.getFirst().hook().toString(), "")
                    : tree.at(event).size() > 1
                            ? json.remove(event, tree.at(group).toString(), "")
                            : json.remove(event.head(), event.last().getMatchingProperty(), "");
        }
        PrivateFiles.replace(settings, json.text());
        return backup;
    }

    private static List<Found> find(JsonNode tree) {
        var found = new ArrayList<Found>();
        tree.path("hooks").forEachEntry((event, groups) -> {
            for (int n = 0; n < groups.size(); n++) {
                JsonPointer group =
                        JsonPointer.compile("/hooks").appendProperty(event).appendIndex(n);
                JsonNode hooks = groups.path(n).path("hooks");
                for (JsonNode hook : hooks.isArray() ? hooks : List.<JsonNode>of()) {
                    TOOLS.forEach((tool, command) -> {
                        if (command.matcher(hook.path("command").asText()).find()) {
                            found.add(new Found(tool, group, hook));
                        }
                    });
                }
            }
        });
        return found;
    }
}
