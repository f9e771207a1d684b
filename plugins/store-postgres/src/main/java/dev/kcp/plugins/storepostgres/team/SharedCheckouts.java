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
     * @param includesOlder whether the user says that all its sessions are the project's
     */
    private record Checkout(Project project, Path top, String prefix, long since, boolean includesOlder) {}

    private record Membership(Optional<Checkout> checkout, long since) {}

    private static final long NEVER = Long.MAX_VALUE;

    /** Claude Code makes these of the repository that they lie in, and removes them again. */
    private static final Pattern WORKTREE = Pattern.compile("/\\.claude/worktrees/.*");

    private final FolderHistory history;
    private final UnaryOperator<String> mask;
    private final List<Checkout> checkouts = new ArrayList<>();
    private final Map<String, Membership> memberships = new HashMap<>();

    /**
     * Looks at the projects' checkouts.
     *
     * @param includesOlder the checkouts whose older sessions are shared too
     * @param mask gives a path the form in which documents store it
     */
    SharedCheckouts(
            List<Project> projects, Set<Path> includesOlder, FolderHistory history, UnaryOperator<String> mask) {
        this.history = history;
        this.mask = mask;
        projects.forEach(project -> add(project, includesOlder));
        // The innermost checkout decides. Of two spellings of one, the one that is on disk does.
        checkouts.sort(Comparator.<Checkout>comparingInt(checkout -> -checkout.prefix.length())
                .thenComparing(checkout -> Files.notExists(checkout.top))
                .thenComparing(Checkout::top));
        history.clearOriginsExcept(checkouts.stream().map(Checkout::top).toList());
    }

    List<Path> tops() {
        return checkouts.stream().map(Checkout::top).distinct().sorted().toList();
    }

    /** A text that changes whenever the set of documents that belong may have changed. */
    String signature() {
        return checkouts.stream()
                .map(checkout -> checkout.top + " " + checkout.since + " " + checkout.includesOlder)
                .toList()
                .toString();
    }

    Optional<Project> projectOf(Document document) {
        Membership membership = membership(document);
        return membership
                .checkout
                .filter(_ -> document.time().toEpochMilli() >= membership.since)
                .map(Checkout::project);
    }

    /** Whether the document is from a shared folder, but may be another project's. */
    boolean leavesOut(Document document) {
        return membership(document).checkout.isPresent() && projectOf(document).isEmpty();
    }

    private void add(Project project, Set<Path> includesOlder) {
        var observations = new HashMap<Path, FolderHistory.Observation>();
        project.checkouts().forEach(top -> history.observe(top).ifPresent(seen -> observations.put(top, seen)));
        FolderHistory.Observation named = observations.get(project.root());
        boolean isRepository = named == null
                ? observations.values().stream().anyMatch(FolderHistory.Observation::isRepository)
                : named.isRepository();
        // A checkout that went before kcp saw it can have held the repository only since the oldest checkout was made.
        long oldest = observations.values().stream()
                .filter(seen -> isRepository && seen.isRepository())
                .mapToLong(seen -> Math.min(seen.created(), seen.since()))
                .min()
                .orElse(0);
        for (Path top : project.checkouts()) {
            FolderHistory.Observation seen = observations.get(top);
            // A former checkout that has lost its repository, or a plain folder that has got one, is something else
            // now.
            if (seen == null || seen.isRepository() == isRepository) {
                long since = seen == null ? oldest : seen.since();
                boolean all = includesOlder.contains(top);
                checkouts.add(new Checkout(project, top, stored(top.toString()), all ? 0 : since, all));
            }
        }
    }

    private synchronized Membership membership(Document document) {
        return memberships.computeIfAbsent(document.project(), given -> {
            String folder = stored(WORKTREE.matcher(given).replaceFirst(""));
            Optional<Checkout> around = checkouts.stream()
                    .filter(checkout -> folder.startsWith(checkout.prefix))
                    .findFirst();
            return new Membership(
                    around,
                    around.map(checkout -> since(checkout, folder.substring(checkout.prefix.length())))
                            .orElse(NEVER));
        });
    }

    /**
     * The time from which a subfolder was part of the checkout. One that went before kcp saw it never counts, since it
     * may have been a repository of its own.
     */
    private long since(Checkout checkout, String subfolder) {
        if (subfolder.indexOf('\0') >= 0 || ("/" + subfolder).contains("/../")) {
            return NEVER;
        }
        long since = checkout.since;
        for (Path below = Path.of(subfolder); below != null && !subfolder.isEmpty(); below = below.getParent()) {
            Optional<FolderHistory.Observation> seen = history.observe(checkout.top.resolve(below));
            if (seen.isEmpty() && Files.notExists(checkout.top)) {
                seen = history.observe(checkout.project.root().resolve(below));
            }
            if (seen.map(FolderHistory.Observation::isRepository).orElse(!checkout.includesOlder)) {
                return NEVER;
            }
            since = Math.max(since, seen.map(FolderHistory.Observation::since).orElse(0L));
        }
        return since;
    }

    private String stored(String folder) {
        return Normalizer.normalize(mask.apply(folder) + "/", Normalizer.Form.NFC)
                .replaceAll("/{2,}", "/");
    }
}
