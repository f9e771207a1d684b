package dev.kcp.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.file.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * One plugin's receipts, one for each settings file, since a home may be registered with several of a client's folders.
 *
 * @param folder a folder below kcp's home that no other plugin uses
 */
public record Receipts(Path folder) {
    /** The pattern of the files' names, for the plugin's {@code OwnedFile}. */
    public static final String FILE_NAMES = "[0-9a-f-]{36}\\.json";

    /** The receipt for that settings file, if kcp was installed there. */
    public Optional<Receipt> read(Path settings) {
        return parse(file(settings));
    }

    /** Every receipt that can be read. */
    public List<Receipt> all() throws IOException {
        return PrivateFiles.list(folder).stream()
                .flatMap(file -> parse(file).stream())
                .toList();
    }

    /** Stores a receipt in place of an earlier one for its settings file. */
    public void write(Receipt receipt) throws IOException {
        PrivateFiles.replace(file(Path.of(receipt.settings())), Mappers.STRICT.writeValueAsString(receipt) + "\n");
    }

    /** Deletes the receipt for that settings file, if there is one. */
    public void delete(Path settings) throws IOException {
        Files.deleteIfExists(file(settings));
    }

    private Path file(Path settings) {
        return folder.resolve(UUID.nameUUIDFromBytes(settings.toString().getBytes(UTF_8)) + ".json");
    }

    private static Optional<Receipt> parse(Path file) {
        try {
            return Optional.ofNullable(Mappers.STRICT.readValue(Files.readString(file), Receipt.class));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
