package dev.kcp.plugins.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.ToolHint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tools that store text without showing it. */
record IndexTools(PluginContext context, CaptureStore store) {
    record IndexText(
            @Arg(value = "A name for the text", positional = true, obvious = true)
            String label,

            @Arg(value = "The text; standard input if left out", shortName = "-c", obvious = true) @Nullable
            String content,

            @Arg(value = "code or prose", shortName = "-t") @Nullable
            String contentType) {}

    record IndexFolder(
            @Arg(value = "The folder", positional = true, obvious = true)
            Path path,

            @Arg(value = "Only these files, such as **/*.md", shortName = "-g", obvious = true) @Nullable
            String glob,

            @Arg(value = "Put before each file's path in its label", shortName = "-l", obvious = true) @Nullable
            String labelPrefix) {}

    List<Tool<?>> tools() {
        return List.of(
                Tool.of("Stores text for search.", IndexText.class, this::text)
                        .mcp("kcp_index")
                        .hinting(ToolHint.IDEMPOTENT, ToolHint.CLOSED_WORLD)
                        .alias("bpx_index")
                        .cli("index"),
                Tool.of("Stores a folder's text files, as they are now, for search.", IndexFolder.class, this::folder)
                        .mcp("kcp_index_dir")
                        .hinting(ToolHint.IDEMPOTENT, ToolHint.CLOSED_WORLD)
                        .alias("bpx_index_dir")
                        .cli("index-dir"));
    }

    private Reply text(IndexText given, Caller caller) throws IOException, InterruptedException {
        String format = switch (OptionalArgument.of(given.contentType())
                .orElse("prose")
                .strip()
                .toLowerCase(Locale.ROOT)) {
            case "code" -> "code";
            case "prose" -> "markdown";
            default -> throw new BadInputException("content_type must be code or prose");
        };
        byte[] bytes = given.content() == null
                ? caller.input().readNBytes(store.maxBytes() + 1)
                : given.content().getBytes(UTF_8);
        if (bytes.length > store.maxBytes()) {
            throw new BadInputException("the text is larger than capture.max_mb; raise that, or give a part");
        }
        String text = SourceFile.decode(bytes, given.content() == null ? "standard input" : "the content");
        if (text.isBlank() || given.label().isBlank()) {
            throw new BadInputException("give a label, and some text as content or on standard input");
        }
        CaptureStore.Stored kept = store.awaitIndexed(
                store.keep(caller.session(), CaptureStore.ofNote(caller.session(), given.label(), text, format)));
        return new Reply("[kcp: " + kept.note() + "]", kept, kept.id().isEmpty());
    }

    private Reply folder(IndexFolder given, Caller caller) throws InterruptedException {
        return new FolderIndexer(context, store, caller, given.path(), Objects.requireNonNullElse(given.glob(), ""))
                .run(Objects.requireNonNullElse(given.labelPrefix(), ""));
    }
}
