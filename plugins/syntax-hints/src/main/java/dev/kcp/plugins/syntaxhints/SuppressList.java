package dev.kcp.plugins.syntaxhints;

import dev.kcp.manifests.Command;
import dev.kcp.manifests.FileCache;
import dev.kcp.support.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The commands that get no block and no generated manifest: those in {@code suppress.txt}, or else the everyday ones. */
final class SuppressList {
    static final String FILE = "suppress.txt";

    private static final int MAX_FILE_BYTES = 1 << 20;

    private final Path file;
    private final FileCache<Set<String>> names = new FileCache<>(SuppressList::read);

    SuppressList(Path file) {
        this.file = file;
    }

    boolean covers(String program) {
        return program.startsWith("-")
                || program.equals("kcp")
                || names.get(file).orElse(Command.EVERYDAY).contains(program.toLowerCase(Locale.ROOT));
    }

    /** Says why the file is skipped, if it is. */
    Optional<String> problem() {
        try {
            var _ = parse(file);
            return Optional.empty();
        } catch (CharacterCodingException _) {
            return Optional.of("the file is skipped, since it is not UTF-8 text; save it as that");
        } catch (IOException _) {
            return Optional.of("the file is skipped, since it cannot be read; check its mode");
        }
    }

    private static Set<String> read(Path file) {
        try {
            return parse(file);
        } catch (IOException _) {
            return Command.EVERYDAY;
        }
    }

    private static Set<String> parse(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return Command.EVERYDAY;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return UserText.decode(in.readNBytes(MAX_FILE_BYTES))
                    .lines()
                    .map(line -> line.replaceAll("#.*|\\p{C}", "").strip().toLowerCase(Locale.ROOT))
                    .collect(Collectors.toSet());
        }
    }
}
