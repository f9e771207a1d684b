package dev.kcp.manifests;

import dev.kcp.api.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One file, as read.
 *
 * @param version the first 8 hex digits of its SHA-256
 * @param manifest null if the file is broken
 */
public record ManifestFile(
        String name, String version, @Nullable Manifest manifest, List<Problem> problems) {
    /** A regular expression for the names of manifest files. */
    public static final String NAMES = "(?i).+\\.ya?ml";

    /** Reads a file. It is {@code trusted} if it is the user's own, and no repository supplied it. */
    static ManifestFile read(Path file, boolean trusted) {
        // Opening a named pipe would block.
        if (!Files.isRegularFile(file)) {
            return broken(file.toString(), 1, "not a regular file; remove it");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return ManifestParser.parse(file.toString(), in.readNBytes(ManifestParser.MAX_FILE_BYTES + 1), trusted);
        } catch (IOException e) {
            return broken(file.toString(), 1, "cannot be read (" + Text.cause(e) + "); check its permissions");
        }
    }

    static ManifestFile broken(String name, int line, String cause) {
        return new ManifestFile(name, "", null, List.of(new Problem(name, line, cause, true)));
    }

    /** The key that a file's name stands for, if it is a manifest's name. */
    public static Optional<String> keyOf(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        return !name.startsWith(".") && (name.endsWith(".yaml") || name.endsWith(".yml"))
                ? Optional.of(name.substring(0, name.lastIndexOf('.')))
                : Optional.empty();
    }

    /** The manifest, unless the file is broken. */
    public Optional<Match> match(Match.Origin origin) {
        return Optional.ofNullable(manifest)
                .map(read -> new Match(keyOf(name).orElse(read.command()), origin, name, version, read, 0));
    }

    /** The first 8 hex digits of the SHA-256. */
    public static String digest(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content), 0, 4);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
