package dev.kcp.plugins.contextbudget;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreCompact;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.api.job.Job;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.ReplyListener;
import dev.kcp.api.service.Service;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Keeps a ledger of each context. The hooks change it in memory, and a job writes it. */
public final class ContextBudgetPlugin implements Plugin {
    private static final String LEDGER = "context-ledger";
    private static final String SNAPSHOT = "context-snapshot";
    private static final String SAVE = "save-ledgers";

    /** As long as the client keeps a session to resume. */
    private static final Duration RETENTION = Duration.ofDays(30);

    private PluginContext context;
    private LedgerTables tables;
    private Ledgers ledgers;

    /** Called by the service loader. */
    public ContextBudgetPlugin() {}

    @Override
    public void start(PluginContext pluginContext) throws IOException {
        context = pluginContext;
        tables = new LedgerTables(pluginContext.storage());
        ledgers = new Ledgers(pluginContext, tables);
    }

    @Override
    public List<Setting<?>> settings() {
        return Settings.ALL;
    }

    @Override
    public List<Stage<?>> stages() {
        Runnable saveSoon = () -> context.wake(SAVE);
        var tracker = new UsageTracker(context, ledgers, saveSoon);
        var compactions = new Compactions(context, ledgers, saveSoon);
        return List.of(
                stage(LEDGER, UserPromptSubmit.class, tracker::prompt),
                stage(
                        LEDGER,
                        PostToolUse.class,
                        event -> tracker.result(event.session(), event.call(), event.result())),
                stage(
                        LEDGER,
                        PostToolUseFailure.class,
                        event -> tracker.result(event.session(), event.call(), event.result())),
                stage(LEDGER, Folded.class, tracker::folded),
                stage(LEDGER, SessionStart.class, compactions::reset),
                stage(SNAPSHOT, PreCompact.class, compactions::before),
                stage(SNAPSHOT, SessionStart.class, compactions::restore));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(CommandHelp.of(
                "context-status", CommandHelp.Section.INSPECT, "Shows how full the context is, and what fills it."));
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(new StatusTool(context, ledgers, tables).tool());
    }

    @Override
    public List<Job> jobs() {
        return List.of(new Job(SAVE, Duration.ofSeconds(10), false, _ -> {
            ledgers.save();
            tables.expire(ledgers.now().minus(RETENTION));
        }));
    }

    @Override
    public List<Service<?>> services() {
        var tracker = new UsageTracker(context, ledgers, () -> context.wake(SAVE));
        return List.of(
                new Service<Forgetter>(Forgetter.class, ledgers::prepareToForget),
                new Service<ReplyListener>(ReplyListener.class, tracker::reply));
    }

    @Override
    public void stop() {
        ledgers.save();
    }

    /** A replay counts the alerts and snapshots as a cost too. */
    private static <E extends HookEvent> Stage<E> stage(String name, Class<E> event, Stage.Handler<E> handler) {
        return new Stage<>(
                        name,
                        event,
                        600,
                        happened -> happened.session().id().isEmpty() ? Outcome.none() : handler.handle(happened))
                .alsoInReplay();
    }
}
