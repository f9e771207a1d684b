package dev.kcp.plugins.capture;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Capture;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.api.tool.Reply;
import dev.kcp.folders.Glob;
import dev.kcp.folders.TextFile;
import dev.kcp.folders.Walk;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One run of {@code index-dir}. It stores a folder's files, and takes out of search those that the folder no longer gives. */
final class FolderIndexer {
    private static final int MAX_FILES = 20_000;
    private static final long MAX_BYTES = 200L << 20;
    private static final int MAX_NAMED_SKIPS = 5;
    private static final String NOT_UTF_8 = "not UTF-8 text";

    /** What {@code --json} prints. */
    record Indexed(int files, long bytes, List<String> labels, List<Walk.Unreadable> skipped, int removed) {}

    private final PluginContext context;
    private final CaptureStore store;
    private final Caller caller;
    private final Permissions permissions;
    private final Path folder;
    private final Glob glob;
    private final List<Capture> kept = new ArrayList<>();
    private final List<Walk.Unreadable> skipped = new ArrayList<>();

    /** The files and folders that could not be looked at, by name. What is stored of them stays. */
    private final Set<Path> unknown = new HashSet<>();

    FolderIndexer(PluginContext context, CaptureStore store, Caller caller, Path folder, String glob) {
        this.context = context;
        this.store = store;
        this.caller = caller;
        this.folder = folder;
        permissions = context.permissions(caller);
        try {
            this.glob = new Glob(glob);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        }
    }

    Reply run(String labelPrefix) throws InterruptedException {
        new PermissionCheck(permissions).checkRead(folder);
        Walk walk = walk();
        walk.unreadable().forEach(this::skipUnknown);
        walk.links().forEach(name -> skipped.add(new Walk.Unreadable(name, "a symbolic link")));
        int done = 0;
        for (Walk.File file : walk.files()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            caller.progress().report(done++, walk.files().size());
            read(file)
                    .map(text -> context.captures()
                            .keep(
                                    caller.session(),
                                    CaptureStore.ofFolderFile(file.path(), labelPrefix + file.name(), text))
                            .orElseThrow(() -> new BadInputException("not stored: " + file.path()
                                    + " or this session is excluded; see privacy.exclude")))
                    .ifPresent(kept::add);
        }
        List<String> removed = removeStale(walk);
        long bytes = kept.stream().mapToLong(Capture::size).sum();
        String text = kept.isEmpty()
                ? "No text file in " + folder + " matches; hidden files and those that git ignores are left out."
                : "Stored " + Text.count(kept.size(), "file") + " (" + Sizes.format(bytes) + "), labelled like '"
                        + Text.oneLine(kept.getFirst().label(), 100) + "'"
                        + (store.awaitSearchable(kept.getLast().id()) ? "." : ", not yet searchable.");
        if (!removed.isEmpty()) {
            store.awaitRemoved(removed.getLast());
            text += "\nRemoved " + Text.count(removed.size(), "file")
                    + " from search: deleted, ignored or without text now.";
        }
        return new Reply(
                text + describeSkipped(),
                new Indexed(
                        kept.size(), bytes, kept.stream().map(Capture::label).toList(), skipped, removed.size()),
                kept.isEmpty() && removed.isEmpty());
    }

    private Walk walk() {
        if (!Files.isDirectory(folder)) {
            throw new BadInputException(folder + " is not a folder; check the path");
        }
        try {
            Walk walk = Walk.of(folder, glob, caller.environment());
            long bytes = walk.files().stream()
                    .mapToLong(Walk.File::size)
                    .filter(size -> size <= store.maxBytes())
                    .sum();
            if (walk.files().size() > MAX_FILES || bytes > MAX_BYTES) {
                throw new BadInputException(folder + " has more than " + Text.count(MAX_FILES, "file") + " or "
                        + Sizes.format(MAX_BYTES) + "; give a glob, or a smaller folder");
            }
            return walk;
        } catch (IOException e) {
            throw new BadInputException(folder + " cannot be read: " + new Walk.Unreadable("", e).cause());
        }
    }

    private Optional<String> read(Walk.File file) {
        Optional<Permissions.Rule> rule =
                permissions.refusing(ToolCall.read(folder.resolve(file.name()).toString()));
        try {
            if (rule.isPresent()) {
                skipUnknown(new Walk.Unreadable(file.name(), "under the permission rule " + rule.get()));
            } else if (store.isExcluded(file.path())) {
                skipped.add(new Walk.Unreadable(file.name(), "in an excluded folder"));
            } else if (file.size() > store.maxBytes()) {
                skipped.add(new Walk.Unreadable(file.name(), "larger than capture.max_mb"));
            } else {
                byte[] bytes = Files.readAllBytes(file.path());
                if (!TextFile.isBinary(bytes)) {
                    return Optional.of(TextFile.decode(bytes)).filter(text -> !text.isBlank());
                }
                if (TextFile.isNamedAsText(file.name())) {
                    skipped.add(new Walk.Unreadable(file.name(), NOT_UTF_8));
                }
            }
        } catch (CharacterCodingException _) {
            skipped.add(new Walk.Unreadable(file.name(), NOT_UTF_8));
        } catch (IOException e) {
            skipUnknown(new Walk.Unreadable(file.name(), e));
        }
        return Optional.empty();
    }

    private void skipUnknown(Walk.Unreadable entry) {
        skipped.add(entry);
        unknown.add(Path.of(entry.name()));
    }

    /** Takes stale files out of search, and returns their ids. It looks at every project's captures, since an earlier run may have been started in any folder. */
    private List<String> removeStale(Walk walk) {
        Path root = walk.folders().getFirst();
        Set<String> current = kept.stream().map(Capture::id).collect(Collectors.toSet());
        Set<Path> walked = walk.files().stream().map(Walk.File::path).collect(Collectors.toSet());
        var removed = new ArrayList<String>();
        for (Capture capture : context.captures().list(Path.of("/"))) {
            if (!current.contains(capture.id()) && CaptureStore.mayBeFile(capture)) {
                context.index().get(capture.id()).ifPresent(document -> {
                    Path file = Path.of(document.fields().getOrDefault("path", ""));
                    if (file.startsWith(root) && isStale(document, file, root.relativize(file), walked)) {
                        context.captures().keep(caller.session(), CaptureStore.ofFolderFile(file, capture.label(), ""));
                        removed.add(capture.id());
                    }
                });
            }
        }
        return removed;
    }

    /** An ignored file stays if the user overruled git for it, by naming the file itself or a folder further down. */
    private boolean isStale(Document document, Path file, Path name, Set<Path> walked) {
        for (Path part = name; part != null; part = part.getParent()) {
            if (unknown.contains(part)) {
                return false;
            }
        }
        return glob.covers(name.toString())
                && (walked.contains(file)
                        || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                        || (!CaptureStore.wasNamed(document) && document.title().endsWith(name.toString())));
    }

    private String describeSkipped() {
        var byCause = new TreeMap<String, List<String>>();
        skipped.forEach(skip ->
                byCause.computeIfAbsent(skip.cause(), _ -> new ArrayList<>()).add(Text.oneLine(skip.name(), 80)));
        return byCause.entrySet().stream()
                .map(group -> "\nSkipped " + group.getValue().size() + ", " + group.getKey() + ": "
                        + group.getValue().stream().limit(MAX_NAMED_SKIPS).collect(Collectors.joining(", "))
                        + (group.getValue().size() > MAX_NAMED_SKIPS ? ", …" : ""))
                .collect(Collectors.joining());
    }
}
