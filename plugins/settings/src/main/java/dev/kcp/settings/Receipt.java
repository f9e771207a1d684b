package dev.kcp.settings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonPointer;
import dev.kcp.api.file.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
 * @param usersOwn the entries of kcp's kind that the user already had, such as permission rules for its tools
 * @param backups the copies of files from which old tools were retired, the oldest first, by their paths from the settings' folder
 */
public record Receipt(
        String settings,
        @Nullable String blankFile,
        boolean createdFile,
        boolean createdFolder,
        Map<String, String> emptyBefore,
        @JsonProperty("allowed_before") List<String> usersOwn,
        long installedAtMillis,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> backups) {
    /** Without a receipt, uninstall still removes kcp's entries, and whatever that leaves empty. */
    public static Receipt unknown(Path settings) {
        return new Receipt(settings.toString(), null, false, false, Map.of("", ""), List.of(), 0, List.of());
    }

    /**
     * Removes a member by its name or an item by its JSON, and then each container around it that only install had made.
     *
     * @param place the object or array that holds it, which need not exist
     */
    public JsonText remove(JsonText text, JsonPointer place, String key) throws IOException {
        if (text.tree().at(place).isEmpty()) {
            return text;
        }
        JsonText edited = text.remove(place, key, emptyBefore.getOrDefault(place.toString(), ""));
        boolean leftover =
                !place.matches() && edited.inside(place).isBlank() && !emptyBefore.containsKey(place.toString());
        return leftover ? remove(edited, place.head(), place.last().getMatchingProperty()) : edited;
    }

    /** Deletes the settings' folder, if install made it and nothing is in it. */
    public void deleteCreatedFolder() throws IOException {
        Path folder = requireNonNull(Path.of(settings).getParent());
        if (createdFolder
                && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                && PrivateFiles.list(folder).isEmpty()) {
            Files.delete(folder);
        }
    }

    /** A copy for the file's new place. */
    public Receipt movedTo(Path place) {
        return new Receipt(
                place.toString(),
                blankFile,
                createdFile,
                createdFolder,
                emptyBefore,
                usersOwn,
                installedAtMillis,
                backups);
    }

    /** Where the backups are. */
    public List<Path> backupFiles() {
        return backups.stream()
                .map(name -> Path.of(settings).resolveSibling(name).normalize())
                .toList();
    }

    /** A copy with these backups after its own. */
    public Receipt withBackups(List<Path> more) {
        Path folder = requireNonNull(Path.of(settings).getParent());
        List<String> all = Stream.concat(
                        backups.stream(),
                        more.stream().map(file -> folder.relativize(file).toString()))
                .toList();
        return new Receipt(
                settings, blankFile, createdFile, createdFolder, emptyBefore, usersOwn, installedAtMillis, all);
    }
}
