package dev.kcp.plugins.obsidianexport;

import static java.util.Objects.requireNonNull;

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
import java.util.Locale;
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
final class Cleanup {
    private static final Pattern LINK = Pattern.compile("(?:- |See |- Project: )(\\[\\[([^|\\]]++)\\|[^]]*+]]).*+");

    private final Path root;
    private final List<Path> nested;
    private final Redactor redactor;
    private final BooleanSupplier timedOut;

    /** The old path of each note that was deleted or renamed, and the new path of the latter. */
    private final Map<Path, Optional<Path>> moved = new HashMap<>();

    private final Set<Path> rewritten = new HashSet<>();
    private final Set<Path> edited = new TreeSet<>();
    private final Map<Path, String> failures = new TreeMap<>();
    private int deleted;
    private boolean cutShort;

    /** Takes the vaults inside this one, whose notes link from their own top and so get their own pass. */
    Cleanup(Path root, List<Path> nested, Redactor redactor, BooleanSupplier timedOut) {
        this.nested = nested;
        this.root = root;
        this.redactor = redactor;
        this.timedOut = timedOut;
    }

    void run() throws IOException, InterruptedException {
        var before = new Vault(root, redactor);
        failures.putAll(before.inventory().unreadable());
        for (Path leftover : before.inventory().leftovers()) {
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

    /** What the user is told; nothing if no note was concerned. */
    List<String> report() {
        var lines = new ArrayList<String>();
        if (deleted > 0 || !rewritten.isEmpty()) {
            lines.add(String.format(
                    Locale.ROOT, "notes in the vault %s: %,d deleted, %,d rewritten", root, deleted, rewritten.size()));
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
        void apply(Vault vault, Inventory.Note note, Page page) throws IOException;
    }

    private void forEachNote(Vault vault, Step step) throws InterruptedException {
        for (Inventory.Note note : vault.inventory().all()) {
            if (Thread.interrupted()) {
                throw new InterruptedException("the vault is cleaned at the next chance");
            }
            cutShort = cutShort || timedOut.getAsBoolean();
            if (cutShort) {
                return;
            }
            try {
                if (Files.exists(note.file()) && nested.stream().noneMatch(note.file()::startsWith)) {
                    step.apply(vault, note, NoteFile.page(note.file()));
                }
            } catch (IOException | BadInputException e) {
                failures.put(note.file(), NoteFile.cause(e));
            }
        }
    }

    private void redact(Vault vault, Inventory.Note note, Page page) throws IOException {
        Optional<Page> redacted = redactor.redact(note, page);
        String name = redactor.name(note);
        String project = redactor.safe(note.project());
        Path folder = requireNonNull(note.file().getParent());
        Path below = root.resolve(Vault.FOLDER).relativize(folder);
        String top = below.getName(0).toString();
        boolean changesFolder = !top.equals("..") && !redactor.safe(top).equals(top);
        boolean changesPath = changesFolder || !name.equals(note.name());
        if (!changesPath && redacted.filter(page::hasLinesOf).isPresent()) {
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

    private void relink(Vault vault, Inventory.Note note, Page page) throws IOException {
        List<String> body = new ArrayList<>();
        List<String> properties = page.properties();
        BitSet code = Markdown.fenced(page.body());
        boolean showsForgotten = false;
        boolean dangles = false;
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
            dangles |= isMissing;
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
            Page index = vault.indexPage(note.project());
            if ((showsForgotten || dangles) && index.body().isEmpty()) {
                delete(note.file(), page);
            } else if (showsForgotten || dangles) {
                replace(note.file(), page, Page.of(properties, index.body()));
            }
        } else {
            String old = note.property("project");
            if (old.startsWith("[[") && redactor.showsIn(old.replaceAll("^\\[\\[|\\|.*", ""))) {
                String link = vault.linkToIndex(note.project());
                properties =
                        properties.stream().map(line -> line.replace(old, link)).toList();
                body.replaceAll(line -> line.startsWith("- Project: ") ? line.replace(old, link) : line);
                if (!Files.exists(vault.index(note.project()))) {
                    vault.writeIndex(note.project());
                }
            }
            if (!page.hasLinesOf(Page.of(properties, body))) {
                replace(note.file(), page, Page.of(properties, body));
            }
        }
    }

    private void delete(Path file, Page expected) throws IOException {
        requireSame(NoteFile.page(file), expected);
        Files.delete(file);
        moved.put(file, Optional.empty());
        rewritten.remove(file);
        deleted++;
    }

    private void replace(Path file, Page expected, Page replacement) throws IOException {
        NoteFile.change(file, now -> {
            requireSame(now, expected);
            return replacement;
        });
        rewritten.add(file);
    }

    private static void requireSame(Page now, Page expected) {
        if (!now.equals(expected)) {
            throw new BadInputException("it was saved meanwhile");
        }
    }

    /** The folder of a project is named after it, so it goes with its last note. */
    private void removeEmptyFolders() throws IOException {
        Path top = root.resolve(Vault.FOLDER);
        if (!Files.isDirectory(top, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (Stream<Path> projects = Files.list(top)) {
            for (Path project : projects.filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                    .toList()) {
                boolean isNamed = redactor.showsIn(String.valueOf(project.getFileName()));
                if (isNamed || moved.keySet().stream().anyMatch(file -> file.startsWith(project))) {
                    removeIfEmpty(project.resolve(Vault.SESSIONS));
                    removeIfEmpty(project);
                }
                if (isNamed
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
