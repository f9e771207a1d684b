package dev.kcp.plugins.obsidianexport;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One pass that takes what was forgotten out of a vault's notes. It touches only the notes that are as kcp wrote them.
 * Each step follows from what the files hold, so the next pass finishes one that was cut short.
 */
final class VaultCleanup {
    private static final Pattern LINK = Pattern.compile("(?:- |See |- Project: )(\\[\\[([^|\\]]++)\\|[^]]*+]]).*+");

    private final Path root;
    private final List<Path> nestedVaults;
    private final Redactor redactor;
    private final BooleanSupplier timedOut;

    /** Maps the old path of each note that was renamed to its new one, and that of each deleted note to nothing. */
    private final Map<Path, Optional<Path>> moved = new HashMap<>();

    private final Set<Path> rewritten = new HashSet<>();
    private final Set<Path> edited = new TreeSet<>();
    private final Map<Path, String> failures = new TreeMap<>();
    private int deleted;
    private boolean cutShort;

    /**
     * Prepares a pass that skips the nested vaults. Their notes link from their own root, so each gets its own pass.
     */
    VaultCleanup(Path root, List<Path> nestedVaults, Redactor redactor, BooleanSupplier timedOut) {
        this.nestedVaults = nestedVaults;
        this.root = root;
        this.redactor = redactor;
        this.timedOut = timedOut;
    }

    void run() throws IOException, InterruptedException {
        var before = new Vault(root, redactor);
        failures.putAll(before.inventory().unreadable());
        for (Path leftover : before.inventory().temporaryFiles()) {
            Files.deleteIfExists(leftover);
        }
        forEachNote(before, this::redact);
        Vault after = moved.isEmpty() && rewritten.isEmpty() ? before : new Vault(root, redactor);
        forEachNote(after, this::relink);
        removeEmptyFolders();
    }

    boolean hasFailures() {
        return !failures.isEmpty();
    }

    boolean isCutShort() {
        return cutShort;
    }

    /** The lines to show the user; none if no note was affected. */
    List<String> report() {
        var lines = new ArrayList<String>();
        if (deleted > 0 || !rewritten.isEmpty()) {
            lines.add("notes in the vault " + root + ": " + Text.number(deleted) + " deleted, "
                    + Text.number(rewritten.size()) + " rewritten");
        }
        edited.forEach(file -> lines.add("the note " + file
                + " still holds something forgotten; you have edited that note, so change or delete it yourself"));
        failures.forEach((file, cause) -> lines.add(file + " may still hold it, and was left alone: " + cause));
        if (cutShort) {
            lines.add("kcp cleans the rest of the vault " + root + " in the background");
        }
        return lines;
    }

    private interface Step {
        void apply(Vault vault, NoteInventory.Note note, NoteText page) throws IOException;
    }

    private void forEachNote(Vault vault, Step step) throws InterruptedException {
        for (NoteInventory.Note note : vault.inventory().all()) {
            if (Thread.interrupted()) {
                throw new InterruptedException("the vault is cleaned at the next chance");
            }
            cutShort = cutShort || timedOut.getAsBoolean();
            if (cutShort) {
                return;
            }
            try {
                if (Files.exists(note.file()) && nestedVaults.stream().noneMatch(note.file()::startsWith)) {
                    step.apply(vault, note, NoteFile.page(note.file()));
                }
            } catch (IOException | BadInputException e) {
                failures.put(note.file(), NoteFile.cause(e));
            }
        }
    }

    /** Deletes, renames or rewrites a note that holds something forgotten. An edited note is only reported. */
    private void redact(Vault vault, NoteInventory.Note note, NoteText page) throws IOException {
        Optional<NoteText> redacted = redactor.redact(note, page);
        String name = redactor.name(note);
        String project = redactor.safe(note.project());
        Path folder = requireNonNull(note.file().getParent());
        Path below = root.resolve(Vault.FOLDER).relativize(folder);
        String top = below.getName(0).toString();
        boolean changesFolder = !top.equals("..") && !redactor.safe(top).equals(top);
        boolean changesPath = changesFolder || !name.equals(note.name());
        if (!changesPath && redacted.filter(page::hasSameLines).isPresent()) {
            return;
        }
        if (page.isEdited()) {
            edited.add(note.file());
        } else if (redacted.isEmpty()
                || (note.isIndex()
                        && !project.equals(note.project())
                        && vault.find(Vault.indexId(project)).isPresent())) {
            delete(note.file(), page);
        } else {
            Path file = note.file();
            if (changesPath) {
                // The file moves first, since its old title is what shows that kcp made its name.
                file = Files.move(
                        file,
                        vault.freeFile(
                                changesFolder
                                        ? vault.folder(
                                                redactor.safe(top),
                                                below.getName(0)
                                                        .relativize(below)
                                                        .toString())
                                        : folder,
                                name));
                moved.put(note.file(), Optional.of(file));
            }
            replace(file, page, redacted.get());
        }
    }

    /** Mends a note's links to the notes that were renamed or deleted, and drops those that show forgotten text. */
    private void relink(Vault vault, NoteInventory.Note note, NoteText page) throws IOException {
        List<String> body = new ArrayList<>();
        List<String> properties = page.properties();
        BitSet code = Markdown.fenced(page.body());
        boolean showsForgotten = false;
        boolean hasBrokenLink = false;
        for (int at = 0; at < page.body().size(); at++) {
            String line = page.body().get(at);
            Matcher link = LINK.matcher(line);
            if (code.get(at) || !link.matches() || line.startsWith("- Project: ")) {
                body.add(line);
                continue;
            }
            Path target = root.resolve(link.group(2).replace('\0', ' ') + ".md");
            boolean isStale = moved.containsKey(target) || !vault.mayLinkTo(target);
            boolean isMissing = !Files.exists(target);
            showsForgotten |= isStale;
            hasBrokenLink |= isMissing;
            if (isStale) {
                moved.getOrDefault(target, Optional.empty())
                        .filter(vault::mayLinkTo)
                        .ifPresent(file -> body.add(line.replace(link.group(1), vault.link(file))));
            } else if (!isMissing || (moved.isEmpty() && !rewritten.contains(note.file()))) {
                // A link to a note that the user has moved may hold its old name, so it goes when names change.
                body.add(line);
            }
        }
        if (page.isEdited()) {
            if (showsForgotten) {
                edited.add(note.file());
            }
        } else if (note.isIndex()) {
            NoteText index = vault.indexPage(note.project());
            if ((showsForgotten || hasBrokenLink) && index.body().isEmpty()) {
                delete(note.file(), page);
            } else if (showsForgotten || hasBrokenLink) {
                replace(note.file(), page, NoteText.of(properties, index.body()));
            }
        } else {
            String old = note.property("project");
            if (old.startsWith("[[") && redactor.showsForgottenText(old.replaceAll("^\\[\\[|\\|.*", ""))) {
                String link = vault.linkToIndex(note.project());
                properties =
                        properties.stream().map(line -> line.replace(old, link)).toList();
                body.replaceAll(line -> line.startsWith("- Project: ") ? line.replace(old, link) : line);
                if (!Files.exists(vault.index(note.project()))) {
                    vault.writeIndex(note.project());
                }
            }
            if (!page.hasSameLines(NoteText.of(properties, body))) {
                replace(note.file(), page, NoteText.of(properties, body));
            }
        }
    }

    private void delete(Path file, NoteText expected) throws IOException {
        requireSame(NoteFile.page(file), expected);
        Files.delete(file);
        moved.put(file, Optional.empty());
        rewritten.remove(file);
        deleted++;
    }

    private void replace(Path file, NoteText expected, NoteText replacement) throws IOException {
        NoteFile.change(file, now -> {
            requireSame(now, expected);
            return replacement;
        });
        rewritten.add(file);
    }

    private static void requireSame(NoteText now, NoteText expected) {
        if (!now.equals(expected)) {
            throw new BadInputException("it was saved meanwhile");
        }
    }

    /** Removes the folders of projects that have lost their last note, since a folder shows its project's name. */
    private void removeEmptyFolders() throws IOException {
        Path top = root.resolve(Vault.FOLDER);
        if (!Files.isDirectory(top, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (Stream<Path> projects = Files.list(top)) {
            for (Path project : projects.filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                    .toList()) {
                boolean hasForgottenName = redactor.showsForgottenText(String.valueOf(project.getFileName()));
                if (hasForgottenName || moved.keySet().stream().anyMatch(file -> file.startsWith(project))) {
                    removeIfEmpty(project.resolve(Vault.SESSIONS));
                    removeIfEmpty(project);
                }
                if (hasForgottenName
                        && !cutShort
                        && Files.exists(project)
                        && edited.stream().noneMatch(file -> file.startsWith(project))) {
                    failures.put(project, "the folder has files of yours; rename it");
                }
            }
        }
    }

    private static void removeIfEmpty(Path folder) throws IOException {
        try {
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(folder);
            }
        } catch (DirectoryNotEmptyException _) {
            // What is left in it is not forgotten, or is the user's.
        }
    }
}
