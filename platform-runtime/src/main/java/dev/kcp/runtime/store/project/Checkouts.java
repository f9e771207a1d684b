package dev.kcp.runtime.store.project;

import dev.kcp.api.project.Project;
import dev.kcp.api.project.Projects;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Digests;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.mask.ForgetRules;
import dev.kcp.runtime.store.path.PathVariants;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Knows which folders are one project, from what is on disk and from what was there when documents were stored. */
public final class Checkouts implements Projects {
    /** No system has a longer one, and the walk up from a folder takes the square of its length. */
    public static final int MAX_PATH_LENGTH = 4_096;

    /** The project has its paths also as they are stored, which changes when a word in one is forgotten. */
    private record Known(Checkout checkout, Project project, Deadline expiry, ForgetRules rules) {}

    private static final Duration FRESH = Duration.ofSeconds(2);
    private static final int MAX_KNOWN = 2_000;
    private static final String LINK = "link";

    private final Sqlite archive;
    private final Supplier<Set<String>> stored;
    private final Path userHome;
    private final Supplier<List<String>> worktreeFolders;
    private final UnaryOperator<String> mask;
    private final Supplier<ForgetRules> forgotten;
    private final Map<Path, Known> known = new ConcurrentHashMap<>();

    /** Takes the folders below a project in which agents make worktrees. */
    public Checkouts(Stores stores, Path userHome, Supplier<List<String>> worktreeFolders) {
        this.worktreeFolders = worktreeFolders;
        this.mask = stores.masking()::text;
        this.forgotten = stores.forgotten()::rules;
        this.archive = stores.archive();
        this.stored = stores::folders;
        this.userHome = userHome;
    }

    @Override
    public Project of(Path folder) {
        return folder.toString().length() > MAX_PATH_LENGTH
                ? new Project(folder, Set.of(folder))
                : look(folder).project();
    }

    @Override
    public Project named(String given, Path folder) {
        return names().resolve(given, folder).project();
    }

    @Override
    public Project named(Path folder) {
        return names().ofFolder(folder).project();
    }

    /** What users' words for a project mean. */
    public ProjectNames names() {
        return new ProjectNames(this, stored, this::isRepository, userHome, mask);
    }

    /** Whether a folder is a repository, or was one when something was stored. */
    private boolean isRepository(Path top) {
        return (Files.exists(top.resolve(".git")) && !top.equals(userHome))
                || archive.selectNumber("SELECT 1 FROM checkouts WHERE project = ? AND kind <> 'link'", top.toString())
                        > 0;
    }

    /** Notes the checkout that a folder is in, so that it is still known when it has been moved or deleted. */
    public void remember(String folder) {
        if (folder.startsWith("/") && folder.length() <= MAX_PATH_LENGTH && folder.indexOf('\0') < 0) {
            Checkout checkout = look(Path.of(folder)).checkout();
            if (!checkout.marks().isEmpty()) {
                dropOtherMarks(checkout);
            }
            checkout.marks().forEach((kind, mark) -> mark(checkout.root(), kind, mark));
        }
    }

    /** Deletes the marks of a repository that was in this folder before. */
    private void dropOtherMarks(Checkout checkout) {
        archive.write(transaction -> {
            if (transaction.update(
                            "DELETE FROM checkouts WHERE project = ? AND kind <> 'link' AND mark NOT IN (SELECT value FROM json_each(?))",
                            checkout.root().toString(),
                            new RawArgument(Mappers.write(checkout.marks().values())))
                    > 0) {
                known.clear();
            }
        });
    }

    /** Makes one project of two. */
    public void link(Path former, Path present) {
        Set<Path> all = new HashSet<>(of(former).checkouts());
        all.addAll(of(present).checkouts());
        String mark = Digests.of(UUID.randomUUID().toString());
        archive.write(_ -> {
            remember(present.toString());
            all.forEach(root -> mark(root, LINK, mark));
        });
        known.clear();
    }

    /** Clears the cache. Call it once the writes of {@link #remember} are committed. */
    public void refresh() {
        known.clear();
    }

    private void mark(Path root, String kind, String mark) {
        archive.update(
                "INSERT INTO checkouts VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET mark = ?3 WHERE mark <> ?3",
                root.toString(),
                new RawArgument(kind),
                new RawArgument(mark));
    }

    private Known look(Path folder) {
        Known found = known.get(folder);
        ForgetRules rules = forgotten.get();
        if (found == null || found.expiry().hasPassed() || !found.rules().equals(rules)) {
            Checkout checkout = Checkout.of(folder, userHome, worktreeFolders.get());
            found = new Known(checkout, project(checkout), Deadline.in(FRESH), rules);
            if (known.size() >= MAX_KNOWN) {
                known.clear();
            }
            known.put(folder, found);
        }
        return found;
    }

    /** What is on disk outranks what was remembered, since a folder may hold another repository by now. */
    private Project project(Checkout checkout) {
        var places = new HashSet<>(checkout.places());
        places.addAll(archive.select(
                """
                WITH near AS (
                    SELECT project FROM checkouts WHERE project = ?1 OR mark IN (
                        SELECT value FROM json_each(?2) UNION SELECT mark FROM checkouts WHERE project = ?1 AND ?2 = '[]'))
                SELECT project FROM near
                UNION SELECT project FROM checkouts WHERE mark IN (SELECT mark FROM checkouts WHERE kind = 'link' AND project IN near)""",
                row -> Path.of(row.text("project")),
                checkout.root().toString(),
                new RawArgument(Mappers.write(checkout.marks().values()))));
        places.addAll(places.stream()
                .flatMap(place -> PathVariants.inUnicode(place).stream())
                .toList());
        places.addAll(places.stream()
                .map(place -> Path.of(mask.apply(place.toString())))
                .toList());
        return new Project(checkout.root(), places);
    }
}
