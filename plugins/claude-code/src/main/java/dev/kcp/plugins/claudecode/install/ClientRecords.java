package dev.kcp.plugins.claudecode.install;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.settings.JsonText;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Claude Code notes for itself about a plugin that it has loaded. It makes these records again when needed. */
record ClientRecords(Path claudeFolder) {
    /** Removes those about kcp. A file that cannot be understood is the client's to mend, and is left. */
    void forget() throws IOException {
        Path plugins = claudeFolder.resolve("plugins");
        remove(plugins.resolve("known_marketplaces.json"), JsonPointer.empty(), "kcp");
        remove(plugins.resolve("installed_plugins.json"), JsonPointer.compile("/plugins"), ClaudeSettings.PLUGIN);
        PrivateFiles.delete(plugins.resolve("cache/kcp"));
        PrivateFiles.delete(plugins.resolve("data/kcp-kcp"));
    }

    private static void remove(Path file, JsonPointer place, String name) throws IOException {
        try {
            var json = new JsonText(Files.exists(file) ? Files.readString(file) : "{}");
            if (json.tree().at(place).has(name)) {
                PrivateFiles.replace(file, json.remove(place, name, "").text());
            }
        } catch (JsonProcessingException | CharacterCodingException _) {
            // Without the entries in settings.json, the client does not load kcp whatever this file says.
        }
    }
}
