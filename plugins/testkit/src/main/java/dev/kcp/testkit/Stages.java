package dev.kcp.testkit;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.Folded;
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
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** The hook pipeline. An outcome that kcp would drop is an error here. */
final class Stages {
    /** The event as the last stage left it, the context that was added, and each stage's answer. */
    record Passed(HookEvent event, List<String> context, List<Outcome> outcomes) {}

    private static final Set<Class<?>> TAKE_NO_CONTEXT = Set.of(
            ToolOutput.class,
            PreCompact.class,
            Stop.class,
            SessionEnd.class,
            FoldCheck.class,
            Fold.class,
            Folded.class);

    private static final Setting<List<String>> SWAPS = Setting.list("pipeline.swap", "Entries old=new");

    private final Config config;
    private final List<Stage<?>> stages = new CopyOnWriteArrayList<>();

    Stages(Settings config) {
        this.config = config;
        config.declare(List.of(SWAPS));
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
        var outcomes = new ArrayList<Outcome>();
        for (Stage<?> stage : arranged(event)) {
            if (wants(stage, event)) {
                Outcome outcome = checked(stage, current);
                outcomes.add(outcome);
                outcome.context().filter(text -> !text.isBlank()).ifPresent(context::add);
                if (current instanceof ToolOutput output) {
                    current = outcome.replacement().map(output::withText).orElse(output);
                }
            }
        }
        return new Passed(current, List.copyOf(context), List.copyOf(outcomes));
    }

    boolean reaches(HookEvent event, Stage<?> stage) {
        return arranged(event).contains(stage) && wants(stage, event);
    }

    /** The stages that are on. One that is swapped for a stage that is not here, such as a bundled one, keeps its own place. */
    private List<Stage<?>> arranged(HookEvent event) {
        var on = new ArrayList<>(stages);
        on.removeIf(stage -> !stage.event().isInstance(event));
        var swappedIn = new ArrayList<Stage<?>>();
        for (String swap : config.get(SWAPS)) {
            int equals = swap.indexOf('=');
            Optional<Stage<?>> old = named(on, swap.substring(0, Math.max(0, equals)));
            named(on, swap.substring(equals + 1))
                    .filter(replacement -> !old.equals(Optional.of(replacement)))
                    .ifPresent(replacement -> {
                        swappedIn.add(replacement);
                        old.ifPresent(replaced -> {
                            on.remove(replacement);
                            on.set(on.indexOf(replaced), replacement);
                        });
                    });
        }
        on.removeIf(stage -> stage.standby() && !swappedIn.contains(stage));
        return on;
    }

    private static Optional<Stage<?>> named(List<Stage<?>> stages, String name) {
        return stages.stream()
                .filter(stage -> stage.name().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    private boolean wants(Stage<?> stage, HookEvent event) {
        Setting<Integer> threshold = stage.threshold();
        boolean replayed = stage.replayed() || stage.event().equals(ToolOutput.class);
        return (replayed || !event.session().isReplay())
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
