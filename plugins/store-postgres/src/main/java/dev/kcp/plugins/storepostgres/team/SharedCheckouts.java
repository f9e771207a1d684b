package dev.kcp.plugins.storepostgres.team;

import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Tells which shared project a document belongs to. Its folder must lie in a checkout, in no other repository below that,
 * and the checkout must have been there at the document's time.
 */
final class SharedCheckouts {
    /**
     * One place of a shared project.
     *
     * @param prefix the path as documents have it, with a slash at its end
     * @param since in epoch milliseconds
     * @param vouched whether the user says that all its sessions are the project's
     */
    private record Checkout(Project project, Path top, String prefix, long since, boolean vouched) {}

    private record Verdict(Optional<Checkout> checkout, long since) {}

    private static final long NEVER = Long.MAX_VALUE;

    /** Claude Code makes these of the repository that they lie in, and removes them again. */
    private static final Pattern WORKTREE = Pattern.compile("/\\.claude/worktrees/.*");

    private final FolderHistory history;
    private final UnaryOperator<String> mask;
    private final List<Checkout> checkouts = new ArrayList<>();
    private final Map<String, Verdict> verdicts = new HashMap<>();

    /** Takes the checkouts whose older sessions are shared too, and what stores a path. */
    SharedCheckouts(List<Project> projects, Set<Path> vouched, FolderHistory history, UnaryOperator<String> mask) {
        this.history = history;
        this.mask = mask;
        projects.forEach(project -> add(project, vouched));
        // The innermost checkout decides. Of two spellings of one, the one that is on disk does.
        checkouts.sort(Comparator.<Checkout>comparingInt(checkout -> -checkout.prefix.length())
                .thenComparing(checkout -> Files.notExists(checkout.top))
                .thenComparing(Checkout::top));
        history.watchOnly(checkouts.stream().map(Checkout::top).toList());
    }

    List<Path> tops() {
        return checkouts.stream().map(Checkout::top).distinct().sorted().toList();
    }

    /** Changes when other documents may belong. */
    String signature() {
        return checkouts.stream()
                .map(checkout -> checkout.top + " " + checkout.since + " " + checkout.vouched)
                .toList()
                .toString();
    }

    Optional<Project> projectOf(Document document) {
        Verdict verdict = verdict(document);
        return verdict.checkout
                .filter(_ -> document.time().toEpochMilli() >= verdict.since)
                .map(Checkout::project);
    }

    /** Whether the document is from a shared folder, but may be another project's. */
    boolean leavesOut(Document document) {
        return verdict(document).checkout.isPresent() && projectOf(document).isEmpty();
    }

    private void add(Project project, Set<Path> vouched) {
        var notes = new HashMap<Path, FolderHistory.Note>();
        project.checkouts().forEach(top -> history.look(top).ifPresent(note -> notes.put(top, note)));
        FolderHistory.Note named = notes.get(project.root());
        boolean isRepository = named == null
                ? notes.values().stream().anyMatch(FolderHistory.Note::isRepository)
                : named.isRepository();
        // A place that went before it was noted can have held the repository only since the oldest checkout was made.
        long oldest = notes.values().stream()
                .filter(note -> isRepository && note.isRepository())
                .mapToLong(note -> Math.min(note.born(), note.since()))
                .min()
                .orElse(0);
        for (Path top : project.checkouts()) {
            FolderHistory.Note note = notes.get(top);
            // A former checkout that has lost its repository, or a plain folder that has got one, is something else
            // now.
            if (note == null || note.isRepository() == isRepository) {
                long since = note == null ? oldest : note.since();
                boolean all = vouched.contains(top);
                checkouts.add(new Checkout(project, top, stored(top.toString()), all ? 0 : since, all));
            }
        }
    }

    private synchronized Verdict verdict(Document document) {
        return verdicts.computeIfAbsent(document.project(), given -> {
            String folder = stored(WORKTREE.matcher(given).replaceFirst(""));
            Optional<Checkout> around = checkouts.stream()
                    .filter(checkout -> folder.startsWith(checkout.prefix))
                    .findFirst();
            return new Verdict(
                    around,
                    around.map(checkout -> since(checkout, folder.substring(checkout.prefix.length())))
                            .orElse(NEVER));
        });
    }

    /** From when a subfolder was part of the checkout. One that went unseen may have been a repository of its own. */
    private long since(Checkout checkout, String subfolder) {
        if (subfolder.indexOf('\0') >= 0 || ("/" + subfolder).contains("/../")) {
            return NEVER;
        }
        long since = checkout.since;
        for (Path below = Path.of(subfolder); below != null && !subfolder.isEmpty(); below = below.getParent()) {
            Optional<FolderHistory.Note> note = history.look(checkout.top.resolve(below));
            if (note.isEmpty() && Files.notExists(checkout.top)) {
                note = history.look(checkout.project.root().resolve(below));
            }
            if (note.map(FolderHistory.Note::isRepository).orElse(!checkout.vouched)) {
                return NEVER;
            }
            since = Math.max(since, note.map(FolderHistory.Note::since).orElse(0L));
        }
        return since;
    }

    private String stored(String folder) {
        return Normalizer.normalize(mask.apply(folder) + "/", Normalizer.Form.NFC)
                .replaceAll("/{2,}", "/");
    }
}
