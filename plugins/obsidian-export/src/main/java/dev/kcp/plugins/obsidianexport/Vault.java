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

/** Decides where notes go in a vault, and how they link to each other. It serves one command. */
final class Vault {
    static final Setting<String> PATH =
            Setting.text("integration.vault_path", "", "The Obsidian vault that kcp export and kcp promote write to");

    static final String SESSION_ID_PREFIX = "session/";
    static final String PROMOTED_ID_PREFIX = "note/";

    static final String FOLDER = "kcp";
    static final String SESSIONS = "Sessions";

    private final Path root;
    private final NoteInventory inventory;
    private final Redactor redactor;
    private final Map<Path, Set<String>> takenNames = new HashMap<>();

    Vault(Path root, Redactor redactor) throws IOException {
        this.redactor = redactor;
        this.root = root;
        inventory = new NoteInventory(root);
    }

    /**
     * The vault that was given, or else the configured one. It must exist, so that a typo or an unplugged disk does not
     * make a new one.
     */
    static Path locate(@Nullable Path given, PluginContext context, Caller caller) throws IOException {
        String configured = context.config().get(PATH).strip();
        if (given == null && configured.isEmpty()) {
            throw new BadInputException("no vault is set; run: kcp config set " + PATH.key() + " ~/path/to/vault");
        }
        Path root = given == null ? fromHome(configured, caller.environment()) : given;
        if (!Files.isDirectory(root)) {
            throw new BadInputException("the vault " + root + " is no folder; create it, or change "
                    + (given == null ? PATH.key() : "--vault"));
        }
        return root.toRealPath();
    }

    Path root() {
        return root;
    }

    /** The file of the note with this id, if there is one. */
    Optional<Path> find(String id) {
        return inventory.find(id).map(NoteInventory.Note::file);
    }

    /** Resolves a path of the config from the user's home, so that it means the same in every working folder. */
    static Path fromHome(String path, Map<String, String> environment) {
        return Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")))
                .resolve(path.replaceFirst("^(~|\\$HOME|\\$\\{HOME})(/+|$)", ""))
                .normalize();
    }

    /**
     * The file of the note with this id. A new note gets a free name in its project's folder, or in the subfolder of
     * that if one is given.
     */
    Path place(String id, String project, String subfolder, String name) throws IOException {
        Optional<Path> known = find(id);
        if (known.isPresent()) {
            return known.get();
        }
        Path file = freeFile(folder(project, subfolder), name);
        inventory.add(new NoteInventory.Note(id, project, file, List.of()));
        return file;
    }

    /** Makes a project's folder, or a subfolder of it, if it is not there. */
    Path folder(String project, String subfolder) throws IOException {
        Path folder = root;
        for (String step : List.of(FOLDER, project, subfolder)) {
            folder = enter(folder, step);
        }
        return folder;
    }

    /** Reserves a file of that name, with a number if the name is taken. */
    Path freeFile(Path folder, String name) throws IOException {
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
        return folder.resolve(free + ".md");
    }

    NoteInventory inventory() {
        return inventory;
    }

    /** Whether a link to this file would show nothing that was forgotten. The name of an edited note may still show it. */
    boolean mayLinkTo(Path file) {
        return !redactor.showsForgottenText(root.relativize(file).toString())
                && inventory
                        .at(file)
                        .filter(note -> !note.properties().isEmpty())
                        .filter(note -> redactor.isWhollyForgotten(note)
                                || !redactor.name(note).equals(note.name()))
                        .isEmpty();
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

    /** Writes the index note, which lists all of a project's notes, also those of earlier exports. */
    NoteFile.Result writeIndex(String project) throws IOException {
        return NoteFile.change(index(project), note -> NoteMerge.update(note, indexPage(project)));
    }

    NoteText indexPage(String project) {
        String name = inventory
                .find(indexId(project))
                .map(NoteInventory.Note::project)
                .orElse(project);
        var draft = new NoteBuilder(indexId(project), name);
        draft.tags(List.of("kcp/project", NoteBuilder.projectTag(name)));
        list(draft, "Notes", project, PROMOTED_ID_PREFIX, Comparator.naturalOrder());
        list(draft, "Sessions", project, SESSION_ID_PREFIX, Comparator.reverseOrder());
        return draft.page();
    }

    private void list(NoteBuilder draft, String heading, String project, String idPrefix, Comparator<String> order) {
        List<String> items = inventory.of(project).stream()
                .filter(note -> note.id().startsWith(idPrefix) && Files.exists(note.file()) && mayLinkTo(note.file()))
                .map(NoteInventory.Note::file)
                .sorted(Comparator.comparing(file -> String.valueOf(file.getFileName()), order))
                .map(file -> "- " + link(file))
                .toList();
        if (!items.isEmpty()) {
            draft.paragraph("## " + heading);
            draft.paragraph(items);
        }
    }

    static String indexId(String project) {
        return "project/" + project.toLowerCase(Locale.ROOT);
    }

    /**
     * Finds or makes a subfolder. One in another letter case will do, since the vault may be copied to a file system
     * that ignores case.
     */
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
