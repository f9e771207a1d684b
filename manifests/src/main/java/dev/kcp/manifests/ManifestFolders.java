package dev.kcp.manifests;

import dev.kcp.support.UserText;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The manifests in folders on the disk. */
final class ManifestFolders {
    private static final int MAX_FILES = 2_000;

    /** In so many files of a folder, a manifest is also found by its {@code command}, whatever the file is called. */
    private static final int MAX_ALIASES = 200;

    private static final Pattern NAMING = Pattern.compile(
            "(?im)^(sub)?command[ \\t]*:[ \\t]*['\"]?(?:[\\w.-]*/){0,20}([^\\s'\"#]+(?: [a-z][\\w-]*)?)");

    private final Path userFolder;
    private final FileCache<SortedMap<String, Path>> listings = new FileCache<>(ManifestFolders::list);
    private final FileCache<String> declaredKeys = new FileCache<>(ManifestFolders::declaredKey);
    private final FileCache<ManifestFile> files = new FileCache<>(this::read);

    ManifestFolders(Path userFolder) {
        this.userFolder = userFolder;
    }

    /** The nearest {@code .kcp/commands} at or above the working folder, and then the user's. */
    List<Path> seenFrom(Path workingFolder) {
        for (Path above = workingFolder; above != null; above = above.getParent()) {
            Path folder = above.resolve(".kcp/commands");
            if (Files.isDirectory(folder) && !isUsers(folder)) {
                return List.of(folder, userFolder);
            }
        }
        return List.of(userFolder);
    }

    /** The usable files for a key: the one of that name, and then those that declare it. */
    Stream<Match> find(Path folder, String key) {
        SortedMap<String, Path> named = listing(folder);
        return Stream.concat(
                        Stream.ofNullable(named.get(key)),
                        named.values().stream()
                                .limit(MAX_ALIASES)
                                .filter(file ->
                                        declaredKeys.get(file).orElse("").equals(key)))
                .flatMap(file -> files.get(file).flatMap(read -> read.match(origin(folder))).stream());
    }

    SortedMap<String, Path> listing(Path folder) {
        return listings.get(folder).orElse(Collections.emptySortedMap());
    }

    /** Every file of a folder, broken ones too. */
    Stream<ManifestFile> all(Path folder) {
        return listing(folder).values().stream().map(file -> files.get(file).orElseGet(() -> read(file)));
    }

    ManifestFile read(Path file) {
        return ManifestFile.read(file, file.startsWith(userFolder));
    }

    Match.Origin origin(Path folder) {
        return folder.equals(userFolder) ? Match.Origin.USER : Match.Origin.PROJECT;
    }

    private boolean isUsers(Path folder) {
        try {
            return Files.isDirectory(userFolder) && Files.isSameFile(folder, userFolder);
        } catch (IOException _) {
            return false;
        }
    }

    private static SortedMap<String, Path> list(Path folder) {
        var named = new TreeMap<String, Path>();
        try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            entries.limit(MAX_FILES)
                    .sorted()
                    .forEach(
                            file -> ManifestFile.keyOf(file.toString()).ifPresent(key -> named.putIfAbsent(key, file)));
        } catch (IOException | UncheckedIOException _) {
            // A folder that cannot be listed holds no manifests.
        }
        return named;
    }

    /** Reads two fields without parsing the file, since a hook may have to do it for a whole folder. */
    private static String declaredKey(Path file) {
        try (Reader in = Files.isRegularFile(file) ? UserText.open(file) : Reader.nullReader()) {
            char[] head = new char[4_096];
            Matcher field = NAMING.matcher(new String(head, 0, Math.max(0, in.read(head))));
            String command = "";
            String subcommand = "";
            while (field.find()) {
                if (field.group(1) == null) {
                    command = field.group(2).replace(' ', '-');
                } else if (!field.group(2).matches("null|~")) {
                    subcommand = "-" + field.group(2);
                }
            }
            return (command + subcommand).toLowerCase(Locale.ROOT);
        } catch (IOException _) {
            return "";
        }
    }
}
