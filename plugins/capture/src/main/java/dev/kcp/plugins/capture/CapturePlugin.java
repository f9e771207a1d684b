package dev.kcp.plugins.capture;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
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
