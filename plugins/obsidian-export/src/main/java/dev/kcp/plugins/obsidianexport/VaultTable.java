package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The table of the vaults that kcp has written to. */
record VaultTable(PluginContext context, Database database) {
    /**
     * One vault.
     *
     * @param fileKey the folder's device and inode when kcp last wrote there
     * @param due how often something was forgotten since its notes were last cleaned
     */
    record Known(Path root, String fileKey, long due) {
        /**
         * Whether the vault is there. An empty folder with another inode is not it, but the mount point of an unplugged
         * disk.
         */
        boolean isReachable() {
            try (Stream<Path> entries = Files.list(root)) {
                return entries.findAny().isPresent() || fileKey.equals(fileKeyOf(root));
            } catch (IOException _) {
                return false;
            }
        }
    }

    List<Known> all() {
        return database.query(
                "SELECT * FROM obsidian_export_vaults ORDER BY path",
                row -> new Known(Path.of(row.text("path")), row.text("identity"), row.number("due")));
    }

    Optional<Known> find(Path root) {
        return all().stream().filter(known -> known.root().equals(root)).findFirst();
    }

    /** Adds a vault. A new one is due for cleaning, since it may have notes from before something was forgotten. */
    void remember(Path root) {
        database.write(transaction -> transaction.update(
                "INSERT INTO obsidian_export_vaults VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET identity = excluded.identity",
                new Database.Verbatim(root.toString()),
                new Database.Verbatim(fileKeyOf(root))));
        context.storage()
                .keepsCopiesAt(
                        all().stream().map(known -> "the vault " + known.root()).toList());
    }

    /** The configured vault, if it is not in the table. */
    Optional<Path> unknownConfigured() {
        String configured = context.config().get(Vault.PATH).strip();
        return configured.isEmpty()
                ? Optional.empty()
                : Optional.of(real(Vault.fromHome(configured, context.environment())))
                        .filter(root -> find(root).isEmpty());
    }

    void markAllDue() {
        database.write(transaction -> transaction.update("UPDATE obsidian_export_vaults SET due = due + 1"));
    }

    /** Marks a vault as clean, unless something more was forgotten since it was read from the table. */
    void markClean(Known vault) {
        database.write(transaction -> transaction.update(
                "UPDATE obsidian_export_vaults SET due = 0 WHERE path = ? AND due = ?",
                new Database.Verbatim(vault.root().toString()),
                vault.due()));
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException _) {
            return path;
        }
    }

    private static String fileKeyOf(Path folder) {
        try {
            return String.valueOf(
                    Files.readAttributes(folder, BasicFileAttributes.class).fileKey());
        } catch (IOException _) {
            return "";
        }
    }
}
