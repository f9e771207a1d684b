package dev.kcp.e2e;

import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes other people's mods, to run beside kcp's. */
final class Mods {
    private Mods() {}

    /** Returns the folder for {@code --plugin-dir}. The statements register hooks with {@code on}. */
    static Path write(Sandbox box, String name, String statements) throws IOException {
        Path folder = Files.createTempDirectory(box.root, name);
        Path hooks = Files.createDirectory(folder.resolve("hooks"));
        Files.writeString(
                Files.createDirectory(folder.resolve(".claude-plugin")).resolve("plugin.json"),
                "{\"name\": \"" + name + "\"}");
        Files.writeString(hooks.resolve("hooks.json"), "{\"modules\": [\"./register.js\"]}");
        Files.writeString(hooks.resolve("register.js"), "export function register(on) {\n" + statements + "\n}\n");
        return folder;
    }
}
