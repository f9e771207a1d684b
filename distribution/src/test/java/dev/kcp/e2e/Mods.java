package dev.kcp.e2e;

import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes other people's plugins, to run beside kcp's. */
final class Mods {
    private Mods() {}

    /** Returns the folder for {@code --plugin-dir}. The statements register hooks with {@code on}. */
    static Path write(Sandbox box, String name, String statements) throws IOException {
        Path folder = plugin(box, name, "{\"modules\": [\"./register.js\"]}");
        Files.writeString(
                folder.resolve("hooks/register.js"), "export function register(on) {\n" + statements + "\n}\n");
        return folder;
    }

    /** Likewise for a plugin with this {@code hooks.json}. */
    static Path plugin(Sandbox box, String name, String hooksJson) throws IOException {
        Path folder = Files.createTempDirectory(box.root, name);
        Path hooks = Files.createDirectory(folder.resolve("hooks"));
        Files.writeString(
                Files.createDirectory(folder.resolve(".claude-plugin")).resolve("plugin.json"),
                "{\"name\": \"" + name + "\"}");
        Files.writeString(hooks.resolve("hooks.json"), hooksJson);
        return folder;
    }
}
