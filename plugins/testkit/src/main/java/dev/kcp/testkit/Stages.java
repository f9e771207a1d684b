package dev.kcp.testkit;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreCompact;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.Stop;
import dev.kcp.api.hook.ToolOutput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** The hook pipeline. An outcome that kcp would drop is an error here. */
final class Stages {
    /** The event as the last stage left it, and the context that was added. */
    record Passed(HookEvent event, List<String> context) {}

    private static final Set<Class<?>> TAKE_NO_CONTEXT =
            Set.of(ToolOutput.class, PreCompact.class, Stop.class, SessionEnd.class);

    private final Config config;
    private final List<Stage<?>> stages = new CopyOnWriteArrayList<>();

    Stages(Config config) {
        this.config = config;
    }

    void add(List<Stage<?>> more) {
        stages.addAll(more);
        stages.sort(Comparator.<Stage<?>>comparingInt(Stage::order).thenComparing(Stage::name));
    }

    List<Stage<?>> all() {
        return List.copyOf(stages);
    }

    Passed run(HookEvent event) {
        HookEvent current = event;
        var context = new ArrayList<String>();
        for (Stage<?> stage : stages) {
            if (reaches(event, stage)) {
                Outcome outcome = checked(stage, current);
                outcome.context().filter(text -> !text.isBlank()).ifPresent(context::add);
                if (current instanceof ToolOutput output) {
                    current = outcome.replacement().map(output::withText).orElse(output);
                }
            }
        }
        return new Passed(current, List.copyOf(context));
    }

    boolean reaches(HookEvent event, Stage<?> stage) {
        Setting<Integer> threshold = stage.threshold();
        boolean replayed = stage.replayed() || stage.event().equals(ToolOutput.class);
        return stage.event().isInstance(event)
                && (replayed || !event.session().isReplay())
                && switch (event) {
                    case ToolOutput output ->
                        stage.wants(output.call())
                                && (threshold == null || output.original().length() > config.get(threshold));
                    case PreToolUse before -> stage.wants(before.call());
                    case PostToolUse after -> stage.wants(after.call());
                    case PostToolUseFailure after -> stage.wants(after.call());
                    default -> true;
                };
    }

    private static <E extends HookEvent> Outcome checked(Stage<E> stage, HookEvent event) {
        Outcome outcome = requireNonNull(
                Unchecked.call(() -> stage.handler().handle(stage.event().cast(event))),
                () -> "stage " + stage.name() + " returned null; return Outcome.none()");
        if (outcome.replacement().isPresent() && !(event instanceof ToolOutput)) {
            throw mistake(stage, "replaced a " + event.getClass().getSimpleName() + "; only a ToolOutput can be");
        }
        if (outcome.replacement().filter(String::isBlank).isPresent()) {
            throw mistake(stage, "replaced output by blank text");
        }
        if (outcome.context().isPresent() && TAKE_NO_CONTEXT.contains(event.getClass())) {
            throw mistake(stage, "added context to a " + event.getClass().getSimpleName() + ", which takes none");
        }
        return outcome;
    }

    private static IllegalStateException mistake(Stage<?> stage, String what) {
        return new IllegalStateException("stage " + stage.name() + " " + what);
    }
}
