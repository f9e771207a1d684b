package dev.kcp.runtime.store;

import static java.util.stream.Collectors.toSet;

import dev.kcp.runtime.store.secret.Secrets;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.util.List;
import java.util.Set;

/** Where plugins have copied stored text to, so that {@code kcp forget} can name those places while a plugin is off. */
public final class ExternalCopies {
    /**
     * One such place.
     *
     * @param behind whether something was forgotten while its plugin was not running
     */
    public record Copy(String plugin, String place, boolean behind) {}

    private final Sqlite archive;

    ExternalCopies(Sqlite archive) {
        this.archive = archive;
    }

    public List<Copy> all() {
        return archive.select(
                "SELECT * FROM outside_copies",
                row -> new Copy(row.text("plugin"), row.text("place"), row.number("behind") != 0));
    }

    public void setBehind(String plugin, boolean behind) {
        archive.update("UPDATE outside_copies SET behind = ? WHERE plugin = ?", behind, new RawArgument(plugin));
    }

    /** Replaces a plugin's places. It writes only if they have changed, so a job may call it on every run. */
    void replace(String plugin, List<String> places) {
        List<Copy> before =
                all().stream().filter(copy -> copy.plugin().equals(plugin)).toList();
        Set<String> wanted = places.stream().map(Secrets::mask).collect(toSet());
        if (wanted.equals(before.stream().map(Copy::place).collect(toSet()))) {
            return;
        }
        boolean behind = before.stream().anyMatch(Copy::behind);
        archive.write(transaction -> {
            transaction.update("DELETE FROM outside_copies WHERE plugin = ?", new RawArgument(plugin));
            wanted.forEach(place -> transaction.update(
                    "INSERT INTO outside_copies VALUES (?, ?, ?)",
                    new RawArgument(plugin),
                    new RawArgument(place),
                    behind));
        });
    }
}
