package dev.kcp.manifests;

import dev.kcp.support.UserText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The line caps that auto-tuning has raised. They lie beside the user's manifests and not in a copy of the bundled
 * one, which would hide its later versions.
 */
public final class Tuning {
    /** The name of the file, in the folder of the user's manifests. */
    public static final String FILE = "tuned.txt";

    private final Path file;
    private final FileCache<Map<String, Integer>> cache = new FileCache<>(Tuning::read);

    Tuning(Path userFolder) {
        this.file = userFolder.resolve(FILE);
    }

    /** The cap of each tuned key. */
    public Map<String, Integer> caps() {
        return cache.get(file).orElse(Map.of());
    }

    /** Changes the caps in one step. */
    public synchronized void update(Consumer<Map<String, Integer>> change) throws IOException {
        var caps = new TreeMap<>(caps());
        change.accept(caps);
        if (caps.isEmpty()) {
            Files.deleteIfExists(file);
            return;
        }
        var text =
                new StringBuilder("# max_lines of bundled manifests, as kcp tuned them. To undo: kcp manifest reset\n");
        caps.forEach((key, lines) -> text.append(key).append(' ').append(lines).append('\n'));
        ManifestWriter.replace(file, text.toString());
    }

    private static Map<String, Integer> read(Path file) {
        try {
            return Pattern.compile("(?m)^([\\w.+-]+) +(\\d{1,6}) *$")
                    .matcher(UserText.decode(Files.readAllBytes(file)))
                    .results()
                    .collect(Collectors.toMap(
                            line -> line.group(1), line -> Integer.valueOf(line.group(2)), (_, later) -> later));
        } catch (IOException _) {
            return Map.of();
        }
    }
}
