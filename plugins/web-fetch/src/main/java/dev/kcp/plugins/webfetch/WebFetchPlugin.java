package dev.kcp.plugins.webfetch;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.OwnedCollection;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.ToolHint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches pages into the collection {@code web}. Its libraries and its table are not touched before the first fetch. */
public final class WebFetchPlugin implements Plugin {
    static final String COLLECTION = "web";

    static final int MAX_DEPTH = 5;

    record Command(
            @Arg(value = "The page, text file or PDF", positional = true)
            String url,

            @Arg(value = "A name to read and search it by; the URL if there is none", shortName = "-l") @Nullable
            String label,

            @Arg(value = "Follow links on the same site this far", defaultValue = "0", max = MAX_DEPTH)
            int depth,

            @Arg("Download it even if it is cached") boolean force,
            @Arg("Print the whole text, and nothing else") boolean print) {}

    record Call(
            @Arg(value = "The page", obvious = true) String url,

            @Arg(value = "A name for it", obvious = true) @Nullable
            String label,

            @Arg(value = "Follow same-site links", defaultValue = "0", max = MAX_DEPTH, unlisted = true)
            int depth,

            @Arg(value = "Skip the cache", obvious = true) boolean force) {}

    private PluginContext context;
    private @Nullable PageCache cache;

    /** Called by the service loader. */
    public WebFetchPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
        PageCache.markColumns(context.storage());
    }

    @Override
    public List<Setting<?>> settings() {
        return Settings.ALL;
    }

    @Override
    public List<Stage<?>> stages() {
        return List.of(
                new Stage<>("index-web-fetch", PostToolUse.class, 500, event -> SummaryStage.keep(context, event))
                        .onlyForKinds(ToolCall.Kind.FETCH));
    }

    @Override
    public List<String> instructions() {
        return List.of("kcp_fetch_and_index indexes a web page.");
    }

    @Override
    public List<OwnedCollection> collections() {
        return List.of(new OwnedCollection(COLLECTION, false));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(CommandHelp.of(
                "fetch",
                CommandHelp.Section.STORE,
                "Stores a web page or PDF, and shows its beginning.",
                "kcp fetch https://example.com/guide --label guide"));
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                                "Fetches a web page or PDF, indexes its main content and shows the beginning.",
                                Command.class,
                                this::fromCommandLine)
                        .cli("fetch"),
                Tool.of(
                                "Fetches a web page or PDF as Markdown, indexes it and returns a preview.",
                                Call.class,
                                this::fromMcp)
                        .mcp("kcp_fetch_and_index")
                        .hinting(ToolHint.ADDITIVE)
                        .alias("bpx_fetch_and_index"));
    }

    private Reply fromCommandLine(Command command, Caller caller) throws InterruptedException {
        return new FetchOperation(context, cache(), caller, caller.isAgent()).run(command);
    }

    private Reply fromMcp(Call call, Caller caller) throws InterruptedException {
        return new FetchOperation(context, cache(), caller, true)
                .run(new Command(call.url(), call.label(), call.depth(), call.force(), false));
    }

    private synchronized PageCache cache() {
        if (cache == null) {
            cache = new PageCache(context);
        }
        return cache;
    }
}
