package dev.kcp.plugins.claudecode.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.kcp.api.file.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What install found in a settings file, so that uninstall can leave it as it was. It holds none of the user's
 * settings, which may be secret.
 *
 * @param settings the file that it is about
 * @param blankFile the file's text, if that was blank
 * @param createdFile whether there was no file
 * @param createdFolder whether there was no folder for it either
 * @param emptyBefore the objects and arrays that were there but empty, by JSON pointer, with the blanks inside them
 * @param allowedBefore the permission rules for kcp's tools that the user already had
 * @param backups the copies of files from which old tools were retired, the oldest first, by their paths from the settings' folder
 */
public record Receipt(
        String settings,
        @Nullable String blankFile,
        boolean createdFile,
        boolean createdFolder,
        Map<String, String> emptyBefore,
        List<String> allowedBefore,
        long installedAtMillis,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> backups) {
    /** The receipt for that settings file, if kcp was installed there. */
    public static Optional<Receipt> read(Path home, Path settings) {
        return read(file(home, settings));
    }

    static Optional<Receipt> read(Path file) {
        try {
            return Optional.ofNullable(Jackson.MAPPER.readValue(Files.readString(file), Receipt.class));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Without a receipt, uninstall still removes kcp's entries, and whatever that leaves empty. */
    static Receipt unknown(Path settings) {
        return new Receipt(settings.toString(), null, false, false, Map.of("", ""), List.of(), 0, List.of());
    }

    /** One home may be registered with several of the client's folders. */
    static Path file(Path home, Path settings) {
        return folder(home).resolve(UUID.nameUUIDFromBytes(settings.toString().getBytes(UTF_8)) + ".json");
    }

    static Path folder(Path home) {
        return home.resolve("receipts");
    }

    Receipt movedTo(Path place) {
        return new Receipt(
                place.toString(),
                blankFile,
                createdFile,
                createdFolder,
                emptyBefore,
                allowedBefore,
                installedAtMillis,
                backups);
    }

    List<Path> backupFiles() {
        return backups.stream()
                .map(name -> Path.of(settings).resolveSibling(name).normalize())
                .toList();
    }

    /** A copy with these backups after its own. */
    Receipt withBackups(List<Path> more) {
        Path folder = requireNonNull(Path.of(settings).getParent());
        List<String> all = Stream.concat(
                        backups.stream(),
                        more.stream().map(file -> folder.relativize(file).toString()))
                .toList();
        return new Receipt(
                settings, blankFile, createdFile, createdFolder, emptyBefore, allowedBefore, installedAtMillis, all);
    }

    void write(Path home) throws IOException {
        PrivateFiles.replace(file(home, Path.of(settings)), Jackson.MAPPER.writeValueAsString(this) + "\n");
    }
}
