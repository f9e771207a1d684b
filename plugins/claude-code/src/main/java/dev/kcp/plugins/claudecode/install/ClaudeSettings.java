package dev.kcp.plugins.claudecode.install;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.plugins.claudecode.client.ToolNames;
import dev.kcp.support.UserText;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Claude Code's {@code settings.json}, and kcp's three entries in it. Nothing else in the file is ever touched. */
final class ClaudeSettings {
    /** kcp's name among the client's plugins: the plugin, at its own marketplace. */
    static final String PLUGIN = "kcp@kcp";

    private static final JsonPointer MARKETPLACES = JsonPointer.compile("/extraKnownMarketplaces");
    private static final JsonPointer PLUGINS = JsonPointer.compile("/enabledPlugins");
    private static final JsonPointer PERMISSIONS = JsonPointer.compile("/permissions");
    private static final JsonPointer ALLOW = JsonPointer.compile("/permissions/allow");
    private static final List<JsonPointer> CONTAINERS =
            List.of(JsonPointer.empty(), MARKETPLACES, PLUGINS, PERMISSIONS, ALLOW);

    private final Path file;
    private final @Nullable String written;
    private final boolean isBlank;
    private final JsonText json;
    private final JsonNode tree;

    /**
     * Reads the file, which need not exist.
     *
     * @throws BadInputException naming the line, if it cannot be understood
     */
    ClaudeSettings(Path file) throws IOException {
        this.file = file;
        boolean exists = Files.exists(file);
        byte[] bytes = exists ? Files.readAllBytes(file) : new byte[0];
        try {
            isBlank = UserText.decode(bytes).isBlank();
            // This text still has its byte-order mark, so that an edit keeps it.
            written = exists ? new String(bytes, UserText.charset(file)) : null;
            json = new JsonText(isBlank ? "{}\n" : requireNonNull(written));
            tree = json.tree();
        } catch (CharacterCodingException _) {
            throw refusal(1, "not UTF-8 text");
        } catch (JsonProcessingException e) {
            JsonLocation where = e.getLocation();
            throw refusal(
                    where == null ? 1 : where.getLineNr(),
                    "not valid JSON ("
                            + Text.oneLine(
                                    e.getOriginalMessage()
                                            .replaceFirst("\\s*\\((?:start marker|bound as|not recognized).*", ""),
                                    140)
                            + ")");
        }
        for (JsonPointer place : CONTAINERS) {
            JsonNode node = tree.at(place);
            if (!node.isMissingNode() && !(place.equals(ALLOW) ? node.isArray() : node.isObject())) {
                String name = place.matches() ? "" : '"' + place.last().getMatchingProperty() + '"';
                throw refusal(
                        json.text()
                                .substring(0, Math.max(0, json.text().indexOf(name)) + 1)
                                .lines()
                                .count(),
                        (name.isEmpty() ? "the file" : name) + " must be a JSON "
                                + (place.equals(ALLOW) ? "array" : "object"));
            }
        }
    }

    JsonNode tree() {
        return tree;
    }

    /** Whether the client will load the plugin from that marketplace folder. */
    boolean registers(Path marketplace) {
        return tree.at(MARKETPLACES).path("kcp").path("source").equals(source(marketplace))
                && tree.at(PLUGINS).path(PLUGIN).asBoolean();
    }

    /** Whether the file has any of kcp's entries. */
    boolean mentionsKcp() {
        return tree.at(MARKETPLACES).has("kcp") || tree.at(PLUGINS).has(PLUGIN);
    }

    boolean allows(String rule) {
        return tree.at(ALLOW).valueStream().anyMatch(item -> item.asText().equals(rule));
    }

    /** The permission rules for kcp's tools. */
    private List<String> rulesForKcp() {
        return tree.at(ALLOW)
                .valueStream()
                .map(JsonNode::asText)
                .filter(rule -> rule.startsWith(ToolNames.KCP_PREFIX))
                .toList();
    }

    /** The state before kcp. */
    Receipt receipt(Instant now) throws IOException {
        var empty = new HashMap<String, String>();
        for (JsonPointer place : CONTAINERS) {
            if (tree.at(place).isContainerNode() && tree.at(place).isEmpty()) {
                empty.put(place.toString(), json.inside(place));
            }
        }
        List<String> usersOwn = mentionsKcp() ? List.of() : rulesForKcp();
        return new Receipt(
                file.toString(),
                isBlank ? written : null,
                written == null,
                !Files.exists(file.resolveSibling(".")),
                empty,
                usersOwn,
                now.toEpochMilli(),
                List.of());
    }

    /** Takes the names of the tools that need no approval. */
    void register(Path marketplace, List<String> approved) throws IOException {
        JsonText edited = json;
        for (JsonPointer place : CONTAINERS) {
            edited = edited.with(
                    place, place.equals(ALLOW) ? Jackson.MAPPER.createArrayNode() : Jackson.MAPPER.createObjectNode());
        }
        if (!registers(marketplace)) {
            edited = edited.put(
                            MARKETPLACES,
                            "kcp",
                            Jackson.MAPPER.createObjectNode().set("source", source(marketplace)))
                    .put(PLUGINS, PLUGIN, Jackson.MAPPER.getNodeFactory().booleanNode(true));
        }
        for (String tool : approved) {
            String rule = ToolNames.KCP_PREFIX + tool;
            edited = allows(rule) ? edited : edited.add(ALLOW, TextNode.valueOf(rule));
        }
        save(edited.text());
    }

    void unregister(Receipt receipt) throws IOException {
        JsonText edited = json;
        for (String rule : rulesForKcp()) {
            edited = receipt.allowedBefore().contains(rule)
                    ? edited
                    : remove(edited, ALLOW, TextNode.valueOf(rule).toString(), receipt);
        }
        edited = remove(remove(edited, PLUGINS, PLUGIN, receipt), MARKETPLACES, "kcp", receipt);
        if (edited.equals(json)) {
            return;
        }
        if (edited.tree().isEmpty() && receipt.createdFile()) {
            Files.delete(file);
        } else {
            save(edited.tree().isEmpty() ? requireNonNullElse(receipt.blankFile(), edited.text()) : edited.text());
        }
    }

    /** Removes an entry, and then each container that only install had made. */
    private static JsonText remove(JsonText text, JsonPointer place, String key, Receipt receipt) throws IOException {
        if (text.tree().at(place).isEmpty()) {
            return text;
        }
        JsonText edited = text.remove(place, key, receipt.emptyBefore().getOrDefault(place.toString(), ""));
        boolean leftover = !place.matches()
                && edited.tree().at(place).isEmpty()
                && !receipt.emptyBefore().containsKey(place.toString());
        return leftover ? remove(edited, place.head(), place.last().getMatchingProperty(), receipt) : edited;
    }

    private void save(String text) throws IOException {
        if (!text.equals(written)) {
            new JsonText(text).tree();
            PrivateFiles.replace(file, text);
        }
    }

    private BadInputException refusal(long line, String cause) {
        return new BadInputException(file + ":" + line + ": " + cause + "; mend it and try again. Nothing was changed");
    }

    /** How the settings name that folder as a marketplace. */
    static ObjectNode source(Path marketplace) {
        return Jackson.MAPPER.createObjectNode().put("source", "directory").put("path", marketplace.toString());
    }
}
