package dev.kcp.plugins.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Capture;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.folders.Glob;
import dev.kcp.folders.TextFile;
import dev.kcp.folders.Walk;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tools that store text without showing it. */
record IndexTools(PluginContext context, Keeper keeper) {
    private static final int MOST_FILES = 20_000;
    private static final long MOST_BYTES = 200L << 20;
    private static final int NAMED_SKIPS = 5;

    record Text(
            @Arg(value = "A name for the text", positional = true, obvious = true)
            String label,

            @Arg(value = "The text; standard input if left out", shortName = "-c", obvious = true) @Nullable
            String content,

            @Arg(value = "code or prose", shortName = "-t") @Nullable
            String contentType) {}

    record Folder(
            @Arg(value = "The folder", positional = true, obvious = true)
            Path path,

            @Arg(value = "Only these files, such as **/*.md", shortName = "-g", obvious = true) @Nullable
            String glob,

            @Arg(value = "Put before each file's path in its label", shortName = "-l", obvious = true) @Nullable
            String labelPrefix) {}

    record Indexed(int files, long bytes, List<String> labels, List<Walk.Unreadable> skipped) {}

    List<Tool<?>> tools() {
        return List.of(
                Tool.of("Stores text for kcp_search.", Text.class, this::text)
                        .mcp("kcp_index")
                        .alias("bpx_index")
                        .cli("index"),
                Tool.of("Stores a folder's text files, as they are now, for kcp_search.", Folder.class, this::folder)
                        .mcp("kcp_index_dir")
                        .alias("bpx_index_dir")
                        .cli("index-dir"));
    }

    private Reply text(Text given, Caller caller) throws IOException, InterruptedException {
        String format =
                switch (Words.given(given.contentType()).orElse("prose").strip().toLowerCase(Locale.ROOT)) {
                    case "code" -> "code";
                    case "prose" -> "markdown";
                    default -> throw new BadInputException("content_type must be code or prose");
                };
        byte[] bytes = given.content() == null
                ? caller.input().readNBytes(keeper.mostBytes() + 1)
                : given.content().getBytes(UTF_8);
        if (bytes.length > keeper.mostBytes()) {
            throw new BadInputException("the text is larger than capture.max_mb; raise that, or give a part");
        }
        if (TextFile.isBinary(bytes)) {
            throw new BadInputException("the text is binary or UTF-16; give it as UTF-8");
        }
        String text = TextFile.decode(bytes);
        if (text.isBlank() || given.label().isBlank()) {
            throw new BadInputException("give a label, and some text as content or on standard input");
        }
        Keeper.Kept kept = keeper.indexed(keeper.keep(
                caller.session(), Keeper.ofText(caller.session(), given.label(), given.label(), text, format)));
        return new Reply("[kcp: " + kept.note() + "]", kept, kept.id().isEmpty());
    }

    private Reply folder(Folder given, Caller caller) throws InterruptedException {
        Permissions permissions = context.permissions(caller);
        new Gate(permissions, caller).mayRead(given.path());
        Walk walk = walk(given, caller);
        List<Walk.File> files = walk.files();
        if (files.size() > MOST_FILES
                || files.stream()
                                .mapToLong(Walk.File::size)
                                .filter(size -> size <= keeper.mostBytes())
                                .sum()
                        > MOST_BYTES) {
            throw new BadInputException(given.path() + " has more than " + Words.count(MOST_FILES, "file") + " or "
                    + Words.size(MOST_BYTES) + "; give a glob, or a smaller folder");
        }
        var skipped = new ArrayList<>(walk.unreadable());
        walk.links().forEach(name -> skipped.add(new Walk.Unreadable(name, "a symbolic link")));
        var kept = new ArrayList<Capture>();
        for (Walk.File file : files) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            caller.progress().report((long) kept.size() + skipped.size(), files.size());
            String label = Objects.requireNonNullElse(given.labelPrefix(), "") + file.name();
            read(file, permissions.refusingRead(given.path().resolve(file.name())), skipped)
                    .map(text -> context.captures()
                            .keep(caller.session(), Keeper.ofFile(file.path(), label, text))
                            .orElseThrow(() -> new BadInputException("not stored: " + file.path()
                                    + " or this session is excluded; see privacy.exclude")))
                    .ifPresent(kept::add);
        }
        long bytes = kept.stream().mapToLong(Capture::size).sum();
        String text = kept.isEmpty()
                ? "No text file in " + given.path() + " matches; hidden files and those in .gitignore are left out."
                : "Stored " + Words.count(kept.size(), "file") + " (" + Words.size(bytes) + "), labelled like '"
                        + Words.brief(kept.getFirst().label(), 100) + "'"
                        + (keeper.awaitSearchable(kept.getLast().id()) ? "." : ", not yet searchable.");
        return new Reply(
                text + describe(skipped),
                new Indexed(
                        kept.size(), bytes, kept.stream().map(Capture::label).toList(), skipped),
                kept.isEmpty());
    }

    private static Walk walk(Folder given, Caller caller) {
        if (!Files.isDirectory(given.path())) {
            throw new BadInputException(given.path() + " is not a folder; check the path");
        }
        try {
            return Walk.of(given.path(), new Glob(Objects.requireNonNullElse(given.glob(), "")), caller.environment());
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new BadInputException(given.path() + " cannot be read: " + new Walk.Unreadable("", e).cause());
        }
    }

    private Optional<String> read(Walk.File file, Optional<Permissions.Rule> rule, List<Walk.Unreadable> skipped) {
        String cause;
        try {
            if (rule.isPresent()) {
                cause = "under the permission rule " + rule.get();
            } else if (!context.storage()
                    .mayKeep(
                            "",
                            String.valueOf(file.path().getParent()),
                            context.clock().instant())) {
                cause = "in an excluded folder";
            } else if (file.size() > keeper.mostBytes()) {
                cause = "larger than capture.max_mb";
            } else {
                byte[] bytes = Files.readAllBytes(file.path());
                if (!TextFile.isBinary(bytes)) {
                    return Optional.of(TextFile.decode(bytes)).filter(text -> !text.isBlank());
                }
                cause = "binary or not UTF-8";
            }
            skipped.add(new Walk.Unreadable(file.name(), cause));
        } catch (CharacterCodingException _) {
            skipped.add(new Walk.Unreadable(file.name(), "not UTF-8"));
        } catch (IOException e) {
            skipped.add(new Walk.Unreadable(file.name(), e));
        }
        return Optional.empty();
    }

    private static String describe(List<Walk.Unreadable> skipped) {
        var byCause = new TreeMap<String, List<String>>();
        skipped.forEach(skip ->
                byCause.computeIfAbsent(skip.cause(), _ -> new ArrayList<>()).add(Words.brief(skip.name(), 80)));
        return byCause.entrySet().stream()
                .map(group -> "\nSkipped " + group.getValue().size() + ", " + group.getKey() + ": "
                        + group.getValue().stream().limit(NAMED_SKIPS).collect(Collectors.joining(", "))
                        + (group.getValue().size() > NAMED_SKIPS ? ", …" : ""))
                .collect(Collectors.joining());
    }
}
