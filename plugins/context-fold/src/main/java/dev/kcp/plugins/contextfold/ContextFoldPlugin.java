package dev.kcp.plugins.contextfold;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.text.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Folds all but the newest results. */
public final class ContextFoldPlugin implements Plugin {
    private static final Setting<Boolean> ENABLED =
            Setting.flag("fold.enabled", true, "Replace old tool results with stubs");
    private static final String POLICY = "fold-policy";

    private final Map<String, Long> sizes = new ConcurrentHashMap<>();
    private PluginContext context;

    /** Called by the service loader. */
    public ContextFoldPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(ENABLED);
    }

    @Override
    public List<Stage<?>> stages() {
        return List.of(
                new Stage<>(POLICY, PostToolUse.class, 600, this::note).alsoInReplay(),
                new Stage<>(POLICY, FoldCheck.class, 600, this::check).alsoInReplay(),
                new Stage<>(POLICY, Fold.class, 600, this::fold).alsoInReplay());
    }

    private Outcome note(PostToolUse event) {
        sizes.merge(key(event.session()), (long) event.result().text().length(), Long::sum);
        return Outcome.none();
    }

    private Outcome check(FoldCheck event) {
        long chars = sizes.getOrDefault(key(event.session()), 0L);
        return context.config().get(ENABLED)
                        && chars > Math.max(60_000, event.context().tokens())
                ? Outcome.foldNow()
                : Outcome.none();
    }

    private Outcome fold(Fold event) {
        sizes.remove(key(event.session()));
        var stubs = new HashMap<String, String>();
        List<Fold.Result> results = event.results();
        for (Fold.Result result : results.subList(0, Math.max(0, results.size() - 3))) {
            if (context.config().get(ENABLED)
                    && !result.isStub()
                    && result.text().length() > 400) {
                stubs.put(result.call().id(), Text.oneLine(result.text(), 100));
            }
        }
        return Outcome.stubs(stubs);
    }

    private static String key(Session session) {
        return session.id() + "/" + session.agentId();
    }
}
