package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where notes go in a vault, and how they link to each other. It lives for one command. */
final class Vault {
    static final Setting<String> PATH =
            Setting.text("integration.vault_path", "", "The Obsidian vault that kcp export and kcp promote write to");

    static final String SESSION = "session/";
    static final String NOTE = "note/";

    private static final String FOLDER = "kcp";

    private final Path root;
    private final Inventory inventory;
    private final Map<Path, Set<String>> takenNames = new HashMap<>();

    private Vault(Path root) throws IOException {
        this.root = root;
        inventory = new Inventory(root);
    }

    /** The vault that was given, or else the configured one. It must exist, so that a typo or an unplugged disk makes no new one. */
    static Vault open(@Nullable Path given, PluginContext context, Caller caller) throws IOException {
        String configured = context.config().get(PATH).strip();
        if (given == null && configured.isEmpty()) {
            throw new BadInputException("no vault is set; run: kcp config set " + PATH.key() + " ~/path/to/vault");
        }
        Path root = given == null ? fromHome(configured, caller) : given;
        if (!Files.isDirectory(root)) {
            throw new BadInputException("the vault " + root + " is no folder; create it, or change "
                    + (given == null ? PATH.key() : "--vault"));
        }
        return new Vault(root.toRealPath());
    }

    Path root() {
        return root;
    }

    /** The file of the note with this id, if there is one. */
    Optional<Path> find(String id) {
        return inventory.find(id).map(Inventory.Note::file);
    }

    /** A path of the config, which means the same in every working folder. */
    static Path fromHome(String path, Caller caller) {
        return Path.of(caller.environment().getOrDefault("HOME", "/"))
                .resolve(path.replaceFirst("^(~|\\$HOME|\\$\\{HOME})(/+|$)", ""))
                .normalize();
    }

    /** The file of the note with this id. A new one gets a free name in its project's folder, and in a subfolder if one is given. */
    Path place(String id, String project, String subfolder, String name) throws IOException {
        Optional<Path> known = find(id);
        if (known.isPresent()) {
            return known.get();
        }
        Path folder = root;
        for (String step : List.of(FOLDER, project, subfolder)) {
            folder = enter(folder, step);
        }
        Set<String> taken = takenNames.get(folder);
        if (taken == null) {
            try (Stream<Path> files = Files.list(folder)) {
                taken = files.map(file -> String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT))
                        .collect(Collectors.toCollection(HashSet::new));
            }
            takenNames.put(folder, taken);
        }
        String free = name;
        for (int n = 2; !taken.add(free.toLowerCase(Locale.ROOT) + ".md"); n++) {
            free = name + " " + n;
        }
        Path file = folder.resolve(free + ".md");
        inventory.add(new Inventory.Note(id, project, file));
        return file;
    }

    /** The wikilink to a project's index note. */
    String linkToIndex(String project) throws IOException {
        return link(index(project));
    }

    String link(Path file) {
        String target = root.relativize(file).toString().replaceFirst("(?i)\\.md$", "");
        return "[[" + target + "|" + target.substring(target.lastIndexOf('/') + 1) + "]]";
    }

    Path index(String project) throws IOException {
        return place(indexId(project), project, "", project);
    }

    /** Lists all of a project's notes, also those of earlier exports. */
    NoteFile.Result writeIndex(String project) throws IOException {
        Path file = index(project);
        String name =
                inventory.find(indexId(project)).map(Inventory.Note::project).orElse(project);
        var draft = new Draft(indexId(project), name);
        draft.tags(List.of("kcp/project", Draft.projectTag(name)));
        list(draft, "Notes", project, NOTE, Comparator.naturalOrder());
        list(draft, "Sessions", project, SESSION, Comparator.reverseOrder());
        return NoteFile.change(file, note -> Merge.update(note, draft.page()));
    }

    private void list(Draft draft, String heading, String project, String kind, Comparator<String> order) {
        List<String> items = inventory.of(project).stream()
                .filter(note -> note.id().startsWith(kind) && Files.exists(note.file()))
                .map(Inventory.Note::file)
                .sorted(Comparator.comparing(file -> String.valueOf(file.getFileName()), order))
                .map(file -> "- " + link(file))
                .toList();
        if (!items.isEmpty()) {
            draft.paragraph("## " + heading);
            draft.paragraph(items);
        }
    }

    private static String indexId(String project) {
        return "project/" + project.toLowerCase(Locale.ROOT);
    }

    /** Takes a folder that is there in any letter case, since the vault may be copied to a system that tells none apart. */
    private Path enter(Path parent, String name) throws IOException {
        Path folder = parent.resolve(name);
        if (!Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.list(parent)) {
                folder = files.filter(file -> name.equalsIgnoreCase(String.valueOf(file.getFileName())))
                        .findFirst()
                        .orElse(folder);
            }
        }
        Path real = Files.createDirectories(folder).toRealPath();
        if (!real.startsWith(root)) {
            throw new IOException(folder + " is a link that leads out of the vault");
        }
        return real;
    }
}
