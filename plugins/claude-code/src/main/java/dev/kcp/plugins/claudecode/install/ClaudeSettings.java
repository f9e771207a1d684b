package dev.kcp.plugins.claudecode.install;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.plugins.claudecode.client.ToolNames;
import dev.kcp.settings.JsonText;
import dev.kcp.settings.Receipt;
import dev.kcp.settings.SettingsFile;
import dev.kcp.settings.Syntax;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Claude Code's {@code settings.json}, and kcp's three entries in it. Nothing else in the file is ever touched. */
final class ClaudeSettings {
    /** kcp's name among the client's plugins: the plugin, at its own marketplace. */
    static final String PLUGIN = "kcp@kcp";

    private static final JsonPointer MARKETPLACES = JsonPointer.compile("/extraKnownMarketplaces");
    private static final JsonPointer PLUGINS = JsonPointer.compile("/enabledPlugins");
    private static final JsonPointer PERMISSIONS = JsonPointer.compile("/permissions");
    private static final JsonPointer ALLOW = JsonPointer.compile("/permissions/allow");
    private static final List<JsonPointer> OBJECTS = List.of(MARKETPLACES, PLUGINS, PERMISSIONS);

    private final SettingsFile file;
    private final JsonNode tree;

    /**
     * Reads the file, which need not exist.
     *
     * @throws BadInputException naming the line, if it cannot be understood
     */
    ClaudeSettings(Path file) throws IOException {
        this.file = new SettingsFile(file, Syntax.JSON, OBJECTS, List.of(ALLOW));
        tree = this.file.tree();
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
        return file.receipt(mentionsKcp() ? List.of() : rulesForKcp(), now);
    }

    /** Takes the names of the tools that need no approval. */
    void register(Path marketplace, List<String> approved) throws IOException {
        JsonText edited = file.json();
        for (JsonPointer place : OBJECTS) {
            edited = edited.with(place, Jackson.MAPPER.createObjectNode());
        }
        edited = edited.with(ALLOW, Jackson.MAPPER.createArrayNode());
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
        file.save(edited);
    }

    void unregister(Receipt receipt) throws IOException {
        JsonText edited = file.json();
        for (String rule : rulesForKcp()) {
            edited = receipt.usersOwn().contains(rule)
                    ? edited
                    : receipt.remove(edited, ALLOW, TextNode.valueOf(rule).toString());
        }
        file.restore(receipt.remove(receipt.remove(edited, PLUGINS, PLUGIN), MARKETPLACES, "kcp"), receipt);
    }

    /** How the settings name that folder as a marketplace. */
    static ObjectNode source(Path marketplace) {
        return Jackson.MAPPER.createObjectNode().put("source", "directory").put("path", marketplace.toString());
    }
}
