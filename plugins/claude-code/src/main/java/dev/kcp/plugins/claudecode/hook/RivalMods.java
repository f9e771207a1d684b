package dev.kcp.plugins.claudecode.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds other plugins' mods that handle an event on which kcp's depends. It reads only their entry files, and runs none. */
public final class RivalMods {
    /**
     * A handler in another mod.
     *
     * @param effect what it can do to kcp
     */
    public record Rival(Path module, String event, String effect) {}

    private static final int MAX_FILE_BYTES = 8 << 20;
    private static final Pattern HANDLER = Pattern.compile(
            "\\(\\s*[\"'`](plugin\\.register|session\\.compact|session\\.append)[\"'`]\\s*,\\s*(\\{[^}]*})?");

    private RivalMods() {}

    /** Those in the plugins that the client loads, but for kcp's own. */
    public static List<Rival> all(ClientSettings client) {
        return new HookFiles(client.caller(), client.projects(), client.parser())
                .read().stream()
                        .filter(file -> !RivalHooks.isOwn(file))
                        .flatMap(file -> file.modules().stream())
                        .flatMap(RivalMods::in)
                        .distinct()
                        .toList();
    }

    private static Stream<Rival> in(Path module) {
        return HANDLER.matcher(source(module)).results().flatMap(found -> {
            String filter = found.group(2) == null ? "" : found.group(2);
            return switch (found.group(1)) {
                case "plugin.register" -> Stream.of(new Rival(module, found.group(1), "refuse kcp's mod"));
                case "session.compact" -> Stream.of(new Rival(module, found.group(1), "take the place of kcp's folds"));
                default ->
                    !filter.contains("door") || filter.contains("tool-result")
                            ? Stream.of(new Rival(module, found.group(1), "replace the results that kcp has cut"))
                            : Stream.empty();
            };
        });
    }

    private static String source(Path module) {
        try {
            return Files.isRegularFile(module) && Files.size(module) <= MAX_FILE_BYTES
                    ? new String(Files.readAllBytes(module), UTF_8)
                    : "";
        } catch (IOException _) {
            // The client cannot read it either.
            return "";
        }
    }
}
