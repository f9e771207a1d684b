package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.PluginContext;
import dev.kcp.api.service.SourceRegistry;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.folders.Credentials;
import dev.kcp.folders.Glob;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks and registers folders. */
record SourceRegistrar(PluginContext context, SourceTable table, SyncScheduler scheduler) implements SourceRegistry {
    private static final int MAX_PATH_LENGTH = 4_096;
    private static final int MAX_LABEL_LENGTH = 100;

    @Override
    public boolean add(SourceRegistry.Source given) {
        Path folder = realPath(given.folder());
        if (table.find(given.label())
                .filter(known -> known.folder().equals(folder))
                .isPresent()) {
            return false;
        }
        register(given, "");
        return true;
    }

    @Override
    public List<SourceRegistry.Source> sources() {
        return table.all().stream()
                .map(known -> new SourceRegistry.Source(
                        known.label(), known.folder(), known.glob(), Enrichment.words(known.enrichments())))
                .toList();
    }

    @Override
    public List<State> states() {
        return table.all().stream()
                .map(source -> scheduler.status(source, _ -> true))
                .map(SourceStatus::state)
                .toList();
    }

    /** Adds a source, or changes the one with this label and folder. The folder need not be there just now. */
    void register(SourceRegistry.Source given, String rulesFolder) {
        String label = given.label().strip();
        Path folder = realPath(given.folder());
        String glob = given.glob().strip();
        Set<Enrichment> enrichments = Enrichment.parse(given.enrichments());
        String link = given.folder().normalize().equals(folder)
                ? ""
                : given.folder().normalize().toString();
        check(label, folder, link, glob);
        table.database().write(_ -> {
            var damaged = table.all().stream()
                    .filter(known -> known.isDamaged()
                            && withoutForgotten(known.folder().toString()).equals(withoutForgotten(folder.toString())))
                    .findFirst();
            var same = table.find(label)
                    .filter(known -> known.label().equalsIgnoreCase(label)
                            || known.folder().equals(folder))
                    .or(() -> damaged);
            for (var known : table.all()) {
                if (same.equals(Optional.of(known))
                        && (same.equals(damaged) || known.folder().equals(folder))) {
                    continue;
                }
                boolean sameLabel = known.label().equalsIgnoreCase(label);
                boolean sameFolder = known.folder().equals(folder);
                if (sameLabel ? !sameFolder : sameFolder && known.glob().equals(glob)) {
                    throw new BadInputException("'" + known.label() + "' already stands for " + known.folder()
                            + "; give " + (sameLabel ? "another label" : "that label")
                            + ", or first run: kcp knowledge remove " + known.label());
                }
            }
            same.ifPresentOrElse(
                    old -> table.update(
                            old,
                            old.label().equalsIgnoreCase(label) ? old.label() : label,
                            folder,
                            link,
                            glob,
                            enrichments,
                            rulesFolder),
                    () -> table.insert(label, folder, link, glob, enrichments, rulesFolder));
        });
    }

    private String withoutForgotten(String text) {
        return context.storage().withoutForgotten(text);
    }

    private void check(String label, Path folder, String link, String glob) {
        if (label.isEmpty() || label.length() > MAX_LABEL_LENGTH || !label.equals(Printable.line(label))) {
            throw new BadInputException("a label is one line of 1 to " + MAX_LABEL_LENGTH + " characters");
        }
        try {
            var _ = new Glob(glob);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        }
        if (folder.getNameCount() == 0) {
            throw new BadInputException("the whole file system cannot be a source; name a folder in it");
        }
        if (Credentials.isInside(folder) || folder.startsWith(realPath(context.home()))) {
            throw new BadInputException(folder + " holds credentials or kcp's own data, and is never indexed");
        }
        if (!Stream.of(folder.toString(), link)
                .allMatch(path -> context.storage().mayKeep("", path, Instant.MAX))) {
            throw new BadInputException((link.isEmpty() ? folder.toString() : link)
                    + " is covered by privacy.exclude; take it out of config.yaml to index it");
        }
        if (Stream.of(label, folder.toString(), glob)
                .anyMatch(text -> !context.storage().mask(text).equals(withoutForgotten(text)))) {
            throw new BadInputException("the label, path or glob holds a secret, and cannot be stored; rename it");
        }
    }

    /** Resolves the links in a path, as far as the path exists. */
    static Path realPath(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException _) {
            Path parent = path.getParent();
            return parent == null || path.toString().length() > MAX_PATH_LENGTH
                    ? path
                    : realPath(parent).resolve(path.getFileName()).normalize();
        }
    }
}
