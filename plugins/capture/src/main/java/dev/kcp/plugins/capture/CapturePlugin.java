package dev.kcp.plugins.capture;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import java.util.List;
import java.util.stream.Stream;

/** Stores what is too large for the context, and gives it back in parts. */
public final class CapturePlugin implements Plugin {
    static final Setting<Double> HEAD_RATIO =
            Setting.decimal("capture.head_ratio", 0.6, 0, 1, "The share of a plain preview that comes from the start");
    static final Setting<Integer> PREVIEW_THRESHOLD = Setting.number(
            "capture.preview_threshold_bytes", 8_192, 0, 100_000, "A larger capture is shown as a preview");
    static final Setting<Integer> MAX_MB =
            Setting.number("capture.max_mb", 32, 1, 64, "The most that is stored of one output or file");

    private PluginContext context;

    /** Called by the service loader. */
    public CapturePlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(HEAD_RATIO, PREVIEW_THRESHOLD, MAX_MB);
    }

    @Override
    public List<String> instructions() {
        return List.of("kcp_execute and kcp_execute_file index a large output or file.");
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                CommandHelp.of(
                        "execute",
                        CommandHelp.Section.STORE,
                        "Runs a command, stores its output and shows a preview.",
                        "kcp execute 'make test'"),
                CommandHelp.of(
                        "execute-file",
                        CommandHelp.Section.STORE,
                        "Stores a large file, and shows a preview.",
                        "kcp execute-file build.log"),
                CommandHelp.of(
                        "batch-execute",
                        CommandHelp.Section.STORE,
                        "Runs several commands, and searches their output."),
                CommandHelp.of("index", CommandHelp.Section.STORE, "Stores a text for search."),
                CommandHelp.of(
                        "index-dir",
                        CommandHelp.Section.STORE,
                        "Stores a folder's text files as they are now.",
                        "kcp index-dir docs"),
                CommandHelp.of(
                        "sources", CommandHelp.Section.RECALL, "Lists this project's stored outputs, files and pages."),
                CommandHelp.of(
                        "read-chunks", CommandHelp.Section.RECALL, "Reads a stored output, file or page in chunks."));
    }

    @Override
    public List<Tool<?>> tools() {
        var store = new CaptureStore(context);
        var chunks = new ChunkReader(context);
        return Stream.of(
                        new RunTools(context, store, chunks).tools(),
                        new IndexTools(context, store).tools(),
                        List.<Tool<?>>of(chunks.tool()),
                        new ListTools(context).tools())
                .flatMap(List::stream)
                .toList();
    }
}
