package dev.kcp.plugins.knowledgesync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.folders.Glob;
import dev.kcp.folders.TextFile;
import dev.kcp.folders.Walk;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One pass over a source, or a part of it. It commits as it goes, so the next pass carries on where it was stopped. */
final class SyncPass {
    static final String MISSING = "the folder is missing";

    static final String DAMAGED =
            "kcp forget --text took a word out of its path or glob; add the folder again with kcp knowledge add";

    private static final String SYMLINK_PROBLEM =
            "skipped, since it is a symbolic link; add the folder that it leads to";
    private static final int BATCH_FILES = 200;
    private static final int BATCH_BYTES = 2 << 20;

    /** A file that changed this recently may change again and keep its time, so the next pass reads it again. */
    private static final Duration TIMESTAMP_GRANULARITY = Duration.ofSeconds(2);

    private final PluginContext context;
    private final FileCatalog catalog;
    private final Source source;
    private final SyncScope scope;
    private final Predicate<Path> counted;
    private final List<FileProblem> unreadable = new ArrayList<>();
    private final Map<String, Boolean> admitted = new HashMap<>();
    private final Map<String, Boolean> onceForgotten = new HashMap<>();
    private final List<Long> gone = new ArrayList<>();
    private int added;
    private int changed;
    private int withheld;

    /** Prepares a pass. Its result counts a file as new, changed or removed only if the file passes {@code counted}. */
    SyncPass(PluginContext context, FileCatalog catalog, Source source, SyncScope scope, Predicate<Path> counted) {
        this.counted = counted;
        this.context = context;
        this.catalog = catalog;
        this.source = source;
        this.scope = scope;
    }

    SyncResult run(FolderWatcher watcher, @Nullable Caller caller, Job.Progress progress) throws InterruptedException {
        if (source.isDamaged()) {
            return SyncResult.failed(DAMAGED);
        }
        if (source.isMissing()) {
            return SyncResult.failed(MISSING);
        }
        try {
            var rules = ReadRules.of(context, source, caller);
            Walk walk = walk(watcher, caller);
            walk.unreadable().forEach(entry -> unreadable.add(new FileProblem(entry.name(), entry.cause())));
            walk.links().stream()
                    .filter(name -> mayName(source.folder().resolve(name), rules))
                    .forEach(name -> unreadable.add(new FileProblem(name, SYMLINK_PROBLEM)));
            Map<Long, FileCatalog.Known> known = catalog.known(source, scope);
            List<Walk.File> due = compare(walk.files(), known, rules);
            if (!known.isEmpty() && source.isMissing()) {
                return SyncResult.failed(MISSING);
            }
            walk.unreadable()
                    .forEach(entry -> known.keySet()
                            .removeAll(catalog.known(source, new SyncScope(Set.of(entry.name())))
                                    .keySet()));
            gone.addAll(known.keySet());
            int removed = (int) gone.stream()
                    .flatMap(id -> catalog.name(id).stream())
                    .map(source.folder()::resolve)
                    .filter(counted)
                    .count();
            catalog.remove(gone);
            read(due, progress);
            return new SyncResult(added, changed, removed, withheld, unreadable, "");
        } catch (IOException e) {
            checkInterrupt();
            return SyncResult.failed(new Walk.Unreadable("", e).cause());
        } catch (BadInputException | StorageException e) {
            checkInterrupt();
            return SyncResult.failed(String.valueOf(e.getMessage()));
        }
    }

    private Walk walk(FolderWatcher watcher, @Nullable Caller caller) throws IOException {
        Path home = SourceRegistrar.realPath(context.home());
        int base = source.folder().toString().length() + 1;
        if (!source.folder().toRealPath().equals(source.folder())) {
            throw new IOException("a link has taken the folder's place; remove the source and add it again");
        }
        var environment = new HashMap<>(context.environment());
        environment.putAll(GitVariables.of(catalog.database(), source, caller));
        return Walk.of(source.folder(), new Glob(source.glob()), environment, new Walk.Visitor() {
            @Override
            public boolean wants(Path path) {
                return !path.equals(home)
                        && (scope.isWhole() || scope.touches(path.toString().substring(base)));
            }

            @Override
            public void entering(Path folder) {
                watcher.add(folder);
            }
        });
    }

    /** Returns the files to read, and leaves in {@code known} those that the walk did not find. */
    private List<Walk.File> compare(List<Walk.File> files, Map<Long, FileCatalog.Known> known, ReadRules rules) {
        var due = new ArrayList<Walk.File>();
        var refused = new ArrayList<FileCatalog.Entry>();
        var ids = new FileIds(source);
        for (Walk.File file : files) {
            long id = ids.of(file.name());
            FileCatalog.Known old = known.remove(id);
            boolean same = old != null && old.stamp() == stamp(file);
            if (!mayKeep(file, same)) {
                withheld++;
                if (old != null) {
                    gone.add(id);
                }
            } else if (old != null && old.withheld()) {
                withheld++;
            } else if (rules.refuse(file.path()) || (!same && rules.clientRefuses(file.path()))) {
                withheld++;
                refused.add(new FileCatalog.Entry(id, file, 0, "", new FileContent.Withheld()));
            } else if (!same) {
                due.add(file);
            }
        }
        catalog.store(source, refused);
        return due;
    }

    private boolean mayName(Path link, ReadRules rules) {
        return isAdmitted(String.valueOf(link.getParent())) && !rules.refuse(link);
    }

    /**
     * Whether neither {@code privacy.exclude} nor {@code kcp forget} keeps the file out. A stored file is checked again
     * if its folder was forgotten, since a forgotten word in its path may have hidden it from that command.
     */
    private boolean mayKeep(Walk.File file, boolean isStored) {
        String path = file.path().toString();
        String folder = path.substring(0, path.lastIndexOf('/'));
        return admitted.computeIfAbsent(folder, this::isAdmitted)
                && ((isStored
                                && !onceForgotten.computeIfAbsent(
                                        folder, _ -> context.storage().isForgotten("", folder, Instant.MIN)))
                        || context.storage().mayKeep("", folder, file.modified().toInstant()));
    }

    private boolean isAdmitted(String folder) {
        return context.storage().mayKeep("", folder, Instant.MAX)
                && (source.link().isEmpty()
                        || context.storage()
                                .mayKeep(
                                        "",
                                        source.link()
                                                + folder.substring(source.folder()
                                                        .toString()
                                                        .length()),
                                        Instant.MAX));
    }

    private void read(List<Walk.File> due, Job.Progress progress) throws InterruptedException {
        var reader = new ContentReader(context, source);
        var ids = new FileIds(source);
        var batch = new ArrayList<FileCatalog.Entry>();
        long bytes = 0;
        for (int n = 0; n < due.size(); n++) {
            checkInterrupt();
            Walk.File file = due.get(n);
            readOne(ids.of(file.name()), file, reader).ifPresent(batch::add);
            bytes += file.size();
            if (batch.size() >= BATCH_FILES || bytes >= BATCH_BYTES || n == due.size() - 1) {
                store(batch);
                batch.clear();
                bytes = 0;
                // Only a large sync reports progress. That keeps the daemon alive, which one file that is written all
                // day must not do.
                if (due.size() > BATCH_FILES) {
                    progress.report(n + 1, due.size());
                }
            }
        }
    }

    private Optional<FileCatalog.Entry> readOne(long id, Walk.File file, ContentReader reader)
            throws InterruptedException {
        boolean settled =
                Duration.between(file.modified().toInstant(), context.clock().instant())
                                .abs()
                                .compareTo(TIMESTAMP_GRANULARITY)
                        > 0;
        try {
            byte[] bytes = ContentReader.bytes(file);
            Optional<String> text = ContentReader.text(file, bytes);
            if (text.isEmpty()) {
                return Optional.of(new FileCatalog.Entry(
                        id, file, settled ? stamp(file) : 0, "", ContentReader.skipped(file, bytes)));
            }
            Optional<IndexedExport> export = text.filter(_ -> TextFile.isMarkdown(file.name()))
                    .flatMap(ExportedNote::parse)
                    .map(note -> new ExportReader(context, new ExportTable(context.storage(), catalog.database()))
                            .read(file, note));
            String digest = HexFormat.of()
                    .formatHex(FileIds.sha256()
                            .digest((text.get()
                                            + export.map(IndexedExport::toString)
                                                    .orElse(""))
                                    .getBytes(UTF_8)));
            Optional<String> before = catalog.digest(id);
            FileContent content = before.filter(digest::equals).isPresent()
                    ? new FileContent.Unchanged()
                    : reader.read(id, file, text.get(), export.orElse(null));
            if (content instanceof FileContent.Text && counted.test(file.path())) {
                added += before.isEmpty() ? 1 : 0;
                changed += before.isEmpty() ? 0 : 1;
            }
            // What is indexed of a promoted note changes when a source expires, so each walk looks at it.
            return Optional.of(new FileCatalog.Entry(
                    id,
                    file,
                    settled && export.filter(IndexedExport::isPromoted).isEmpty() ? stamp(file) : 0,
                    digest,
                    content));
        } catch (NoSuchFileException _) {
            // The file is being replaced or removed, and the next sync sees which.
        } catch (IOException e) {
            checkInterrupt();
            unreadable.add(new FileProblem(file.name(), new Walk.Unreadable(file.name(), e).cause()));
        }
        return Optional.empty();
    }

    /** Stores a batch. It checks again inside the transaction, since {@code kcp forget} may have run meanwhile. */
    private void store(List<FileCatalog.Entry> batch) {
        catalog.database()
                .write(_ -> catalog.store(
                        source,
                        batch.stream()
                                .filter(entry -> context.storage()
                                        .mayKeep(
                                                "",
                                                entry.folder(),
                                                entry.file().modified().toInstant()))
                                .filter(entry -> entry.export().stream()
                                        .flatMap(export -> export.quotes().stream())
                                        .noneMatch(quote -> quote.origin().isForgotten(context.storage())))
                                .toList()));
    }

    /** A hash of the file's time and size, which changes when either does. */
    private static long stamp(Walk.File file) {
        return file.modified().to(TimeUnit.NANOSECONDS) * 0x9E3779B97F4A7C15L + file.size() + 1;
    }

    private static void checkInterrupt() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException("the sync was stopped; it goes on in the background");
        }
    }
}
