package dev.kcp.plugins.syntaxhints;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.manifests.Command;
import dev.kcp.manifests.FileCache;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The commands that get no block and no generated manifest: those in {@code suppress.txt}, or else the everyday ones. */
final class Suppression {
    private static final int LARGEST_FILE = 1 << 20;

    private final Path file;
    private final FileCache<Set<String>> names = new FileCache<>(Suppression::read);

    Suppression(Path file) {
        this.file = file;
    }

    boolean covers(String program) {
        return program.startsWith("-")
                || program.equals("kcp")
                || names.get(file).orElse(Command.EVERYDAY).contains(program.toLowerCase(Locale.ROOT));
    }

    private static Set<String> read(Path file) {
        if (!Files.isRegularFile(file)) {
            return Command.EVERYDAY;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(LARGEST_FILE), UTF_8)
                    .lines()
                    .map(line ->
                            line.replaceAll("#.*|[\\p{C}\uFFFD]", "").strip().toLowerCase(Locale.ROOT))
                    .collect(Collectors.toSet());
        } catch (IOException _) {
            return Command.EVERYDAY;
        }
    }
}
