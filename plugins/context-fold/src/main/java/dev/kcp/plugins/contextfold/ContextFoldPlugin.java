package dev.kcp.plugins.contextfold;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Follows each context in memory, asks for a fold when it pays, and writes the stubs. */
public final class ContextFoldPlugin implements Plugin {
    private static final Setting<String> LEVEL = Setting.choice(
            "fold.level",
            "auto",
            List.of("auto", "off", "safe", "max"),
            "How early old results are folded: safe, max, off for only on request, or auto to follow filter.level");

    /** It is the filter's to declare. Without that plugin it has its default. */
    private static final Setting<String> FILTER_LEVEL =
            Setting.choice("filter.level", "safe", List.of("off", "safe", "max"), "How much is cut");

    private static final String POLICY = "fold-policy";
    private static final String HISTORY = "fold-history";

    private final Histories histories = new Histories();
    private PluginContext context;

    /** Called by the service loader. */
    public ContextFoldPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LEVEL);
    }

    @Override
    public List<Stage<?>> stages() {
        return List.of(
                stage(POLICY, FoldCheck.class, this::check),
                stage(POLICY, Fold.class, this::fold),
                observer(PostToolUse.class, event -> add(event.session(), event.call(), event.result(), false)),
                observer(PostToolUseFailure.class, event -> add(event.session(), event.call(), event.result(), true)),
                observer(Folded.class, event -> histories.of(event.session()).endFold(event.freedChars())),
                observer(SessionStart.class, this::begin),
                observer(Rewind.class, event -> histories.of(event.session()).rewound()),
                observer(SessionEnd.class, event -> histories.remove(event.session())));
    }

    private Outcome check(FoldCheck event) {
        boolean pays = level().filter(level -> histories.of(event.session()).shouldFold(event.context(), level))
                .isPresent();
        return pays ? Outcome.foldNow() : Outcome.none();
    }

    /** While folding is off no check asks for a fold, so one that kcp has triggered is the user's wish. */
    private Outcome fold(Fold event) {
        Optional<Level> level = level();
        if (level.isEmpty() && event.trigger() != Fold.Trigger.KCP) {
            return Outcome.none();
        }
        FoldPlan plan = FoldPlan.of(event, level.orElse(Level.SAFE));
        Map<String, String> stubs = plan.stubs();
        History history = histories.of(event.session());
        Optional<Proposal> proposal = history.proposal().filter(proposed -> proposed.isAtStakeIn(event));
        if (proposal.isPresent()) {
            Gain real = Gain.of(plan.results(), stubs, context.storage()::mask, proposal.get()::mayPayWith);
            if (!proposal.get().mayPayWith(real.tokens())) {
                history.callOff(
                        plan,
                        real.ids(),
                        real.tokens() / proposal.get().payoff().freed());
                return Outcome.none();
            }
        }
        history.beginFold(plan);
        return Outcome.stubs(stubs);
    }

    /** Only a fold tells what is pinned. That is mostly the results of other kinds, so a check does not count on them. */
    private void add(Session session, ToolCall call, ToolResult result, boolean failed) {
        Call ended = Call.of(call, result.text(), failed, result.exitCode() != null);
        histories.of(session).add(call.kind() == ToolCall.Kind.OTHER ? ended.pinned() : ended);
    }

    private void begin(SessionStart event) {
        switch (event.source()) {
            case "compact" -> histories.of(event.session()).compacted();
            case "startup", "clear" -> histories.of(event.session()).begin();
            case "resume", "fork" -> histories.remove(event.session());
            default -> {}
        }
    }

    /** Empty if folding is off. */
    private Optional<Level> level() {
        String own = context.config().get(LEVEL);
        return switch (own.equals("auto") ? context.config().get(FILTER_LEVEL) : own) {
            case "off" -> Optional.empty();
            case "max" -> Optional.of(Level.MAX);
            default -> Optional.of(Level.SAFE);
        };
    }

    private static <E extends HookEvent> Stage<E> observer(Class<E> event, Consumer<E> observer) {
        return stage(HISTORY, event, happened -> {
            observer.accept(happened);
            return Outcome.none();
        });
    }

    private static <E extends HookEvent> Stage<E> stage(String name, Class<E> event, Stage.Handler<E> handler) {
        return new Stage<>(
                        name,
                        event,
                        600,
                        happened -> happened.session().id().isEmpty() ? Outcome.none() : handler.handle(happened))
                .alsoInReplay();
    }
}
