package dev.kcp.plugins.codex.install;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.plugins.codex.client.HookCommand;
import dev.kcp.settings.JsonText;
import dev.kcp.settings.Receipt;
import dev.kcp.settings.SettingsFile;
import dev.kcp.settings.Syntax;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The client's {@code hooks.json}, as it was when read, and kcp's hooks in it. */
final class HooksFile {
    static final String NAME = "hooks.json";

    private static final JsonPointer HOOKS = JsonPointer.compile("/hooks");

    /** Where a hook stands among those of its event. The client records trust by this, so kcp's hooks go last. */
    record Position(int group, int handler) {}

    private final SettingsFile settings;

    /** Refuses a file that cannot be parsed, naming the line. The file need not exist. */
    HooksFile(Path file) throws IOException {
        settings = new SettingsFile(
                file,
                Syntax.JSON,
                List.of(HOOKS),
                HookEntry.ALL.stream().map(HooksFile::place).toList());
    }

    Receipt receipt(Instant now) throws IOException {
        return settings.receipt(List.of(), now);
    }

    /** The hook that runs this command for the event, or else one by which the user runs kcp. */
    Optional<Position> find(HookEntry entry, String command) {
        return find(
                        settings.tree(),
                        entry,
                        line -> line.equals(command) || (HookCommand.callsKcp(line) && !HookCommand.isInstalled(line)))
                .stream()
                .findFirst();
    }

    /** Takes the place of another kcp home's hooks, since both would answer. The user's hooks keep their positions. */
    void register(String command, Receipt receipt) throws IOException {
        JsonText text = settings.json();
        for (HookEntry entry : HookEntry.ALL) {
            boolean isMissing = find(entry, command).isEmpty();
            Predicate<String> isStale = line -> HookCommand.isInstalled(line) && !line.equals(command);
            List<Position> stale = find(text.tree(), entry, isStale);
            if (isMissing && !stale.isEmpty()) {
                JsonPointer handler = place(entry)
                        .appendIndex(stale.getFirst().group())
                        .appendProperty("hooks")
                        .appendIndex(stale.getFirst().handler());
                text = text.put(handler, "command", TextNode.valueOf(command));
            }
            text = remove(text, entry, isStale, receipt);
            if (isMissing && stale.isEmpty()) {
                text = text.with(place(entry), JsonNodeFactory.instance.arrayNode())
                        .add(place(entry), group(entry, command));
            }
        }
        settings.save(text);
    }

    void unregister(String command, Receipt receipt) throws IOException {
        JsonText text = settings.json();
        for (HookEntry entry : HookEntry.ALL.reversed()) {
            text = remove(text, entry, command::equals, receipt);
        }
        settings.restore(text, receipt);
    }

    /** A group to which the user has added a hook stays. */
    private static JsonText remove(JsonText text, HookEntry entry, Predicate<String> isCommand, Receipt receipt)
            throws IOException {
        JsonText edited = text;
        for (Position position : find(text.tree(), entry, isCommand).reversed()) {
            JsonPointer place = place(entry).appendIndex(position.group());
            JsonNode group = edited.tree().at(place);
            JsonNode handlers = group.path("hooks");
            edited = handlers.size() == 1
                    ? receipt.remove(edited, place(entry), group.toString())
                    : edited.remove(
                            place.appendProperty("hooks"),
                            handlers.path(position.handler()).toString(),
                            "");
        }
        return edited;
    }

    private static List<Position> find(JsonNode root, HookEntry entry, Predicate<String> isCommand) {
        var found = new ArrayList<Position>();
        JsonNode groups = root.at(place(entry));
        for (int group = 0; group < groups.size(); group++) {
            JsonNode handlers = groups.path(group).path("hooks");
            for (int handler = 0; handler < handlers.size(); handler++) {
                if (isCommand.test(handlers.path(handler).path("command").asText())) {
                    found.add(new Position(group, handler));
                }
            }
        }
        return found;
    }

    private static JsonNode group(HookEntry entry, String command) {
        ObjectNode group = JsonNodeFactory.instance.objectNode();
        if (!entry.matcher().isEmpty()) {
            group.put("matcher", entry.matcher());
        }
        group.putArray("hooks")
                .addObject()
                .put("type", "command")
                .put("command", command)
                .put("timeout", entry.timeoutSeconds());
        return group;
    }

    private static JsonPointer place(HookEntry entry) {
        return HOOKS.appendProperty(entry.event());
    }
}
