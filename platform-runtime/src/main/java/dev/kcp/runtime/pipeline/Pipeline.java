package dev.kcp.runtime.pipeline;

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
import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stop;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.plugin.GuardedStage;
import dev.kcp.runtime.plugin.StageResult;
import dev.kcp.runtime.plugin.StageRunner;
import dev.kcp.runtime.store.usage.StageFigures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stages of each event, in the order that their plugins and the user's config give. */
public final class Pipeline {
    /** The events that this version raises, in the order in which a session meets them. */
    public static final List<Class<? extends HookEvent>> EVENTS = List.of(
            SessionStart.class,
            UserPromptSubmit.class,
            PreToolUse.class,
            ToolOutput.class,
            PostToolUse.class,
            PostToolUseFailure.class,
            FoldCheck.class,
            Fold.class,
            Folded.class,
            PreCompact.class,
            Rewind.class,
            Stop.class,
            SessionEnd.class);

    private static final Comparator<GuardedStage<?>> DECLARED_ORDER =
            Comparator.<GuardedStage<?>>comparingInt(GuardedStage::order).thenComparing(GuardedStage::name);

    /** Where nobody waits on a deadline, a stage is given up only when it seems to have hung. */
    private static final int HUNG_MILLIS = 10_000;

    private static final StageResult SWITCHED_OFF =
            StageResult.skipped("pipeline.disabled or pipeline.swap has it off");
    private static final StageResult ON_STANDBY =
            StageResult.skipped("it runs only while pipeline.swap has it in another's place");
    private static final StageResult SHADOWED = StageResult.skipped("another plugin's stage has its name");

    /** The stages of one event: those that run, first to last, and those that are switched off, on standby or shadowed. */
    public record Arrangement(List<GuardedStage<?>> on, List<GuardedStage<?>> off) {}

    private final List<GuardedStage<?>> stages;
    private final Consumer<List<StageFigures.Entry>> figures;
    private final ConfigText config;
    private final int stageMillis;
    private final Map<Class<? extends HookEvent>, Arrangement> arranged = new ConcurrentHashMap<>();

    /** Takes the stages in the order of their plugins' precedence. */
    Pipeline(List<GuardedStage<?>> stages, ConfigText config, Consumer<List<StageFigures.Entry>> figures) {
        this.figures = figures;
        this.stages = List.copyOf(stages);
        this.config = config;
        this.stageMillis = config.get(RuntimeSettings.STAGE_DEADLINE_MS);
    }

    /** Under which name a stage's figures at an event are kept. */
    public static StageFigures.Key keyOf(Class<? extends HookEvent> event, GuardedStage<?> stage) {
        return new StageFigures.Key(event.getSimpleName(), stage.pluginId(), stage.name());
    }

    /** Adds to the stages' figures, unless this is the pipeline of a probe, a replay or a trace. */
    void count(List<StageFigures.Entry> entries) {
        figures.accept(entries);
    }

    /** Only the stages that shape output. Doctor's calls are not the user's, and no other stage may see them. */
    Pipeline forProbe() {
        return new Pipeline(stages.stream().filter(Pipeline::shapes).toList(), config, _ -> {});
    }

    /** The stages that shape output, and those that have asked to be replayed. */
    Pipeline forReplay() {
        return new Pipeline(
                stages.stream()
                        .filter(stage -> shapes(stage) || stage.isReplayed())
                        .toList(),
                config,
                _ -> {});
    }

    /** All stages. What goes wrong here neither rests them nor reaches doctor. */
    Pipeline forTrace() {
        return new Pipeline(
                stages.stream().<GuardedStage<?>>map(GuardedStage::detached).toList(), config, _ -> {});
    }

    private static boolean shapes(GuardedStage<?> stage) {
        return stage.handles(ToolOutput.class) && !stage.handles(HookEvent.class);
    }

    public Arrangement stagesOf(Class<? extends HookEvent> event) {
        return arranged.computeIfAbsent(event, this::arrange);
    }

    private Arrangement arrange(Class<? extends HookEvent> event) {
        List<GuardedStage<?>> offered =
                stages.stream().filter(stage -> stage.handles(event)).toList();
        var chosen = new ArrayList<>(offered);
        chosen.removeIf(stage -> isShadowed(stage, offered));
        chosen.sort(DECLARED_ORDER);
        var swappedIn = new HashSet<GuardedStage<?>>();
        for (String entry : config.get(RuntimeSettings.STAGE_SWAPS)) {
            List<String> names = swapNames(entry);
            int old = indexOf(chosen, names.getFirst());
            int replacement = indexOf(chosen, names.getLast());
            // While the replacement's plugin is not running, the old stage stays.
            if (old >= 0 && replacement >= 0 && old != replacement) {
                swappedIn.add(chosen.get(replacement));
                chosen.set(old, chosen.get(replacement));
                chosen.remove(replacement);
            }
        }
        chosen.removeIf(stage -> stage.isStandby() && !swappedIn.contains(stage));
        List<String> disabled = config.get(RuntimeSettings.DISABLED_STAGES);
        chosen.removeIf(stage -> disabled.stream().anyMatch(stage.name()::equalsIgnoreCase));
        int[] wanted = config.get(RuntimeSettings.STAGE_ORDER).stream()
                .mapToInt(name -> indexOf(chosen, name))
                .filter(at -> at >= 0)
                .distinct()
                .toArray();
        int[] places = IntStream.of(wanted).sorted().toArray();
        var ordered = new ArrayList<>(chosen);
        for (int n = 0; n < wanted.length; n++) {
            ordered.set(places[n], chosen.get(wanted[n]));
        }
        return new Arrangement(
                List.copyOf(ordered),
                offered.stream()
                        .filter(stage -> !ordered.contains(stage))
                        .sorted(DECLARED_ORDER)
                        .toList());
    }

    /** Whether a plugin that comes first has a stage of this name. A standby stage never hides one that runs by default. */
    private static boolean isShadowed(GuardedStage<?> stage, List<GuardedStage<?>> offered) {
        return offered.stream()
                .filter(other -> other.name().equalsIgnoreCase(stage.name()))
                .min(Comparator.comparing(GuardedStage::isStandby))
                .filter(first -> !first.pluginId().equals(stage.pluginId()))
                .isPresent();
    }

    private StageResult whyOff(GuardedStage<?> stage, Class<? extends HookEvent> event) {
        if (isShadowed(
                stage, stages.stream().filter(other -> other.handles(event)).toList())) {
            return SHADOWED;
        }
        return stage.isStandby() ? ON_STANDBY : SWITCHED_OFF;
    }

    /** Why these values would not do for a setting, if it is one of the pipeline's. */
    public Optional<String> findMistake(Setting<?> setting, List<String> values) {
        boolean swaps = setting.equals(RuntimeSettings.STAGE_SWAPS);
        if (swaps && values.stream().anyMatch(entry -> swapNames(entry).size() != 2)) {
            return Optional.of("each entry of pipeline.swap must be written old=new");
        }
        return values.stream()
                .filter(_ -> setting.key().startsWith("pipeline."))
                .flatMap(value -> swaps ? swapNames(value).stream() : Stream.of(value))
                .filter(name -> indexOf(stages, name) < 0)
                .findFirst()
                .map(name -> setting.key() + " names '" + Text.oneLine(name, 60)
                        + "', and no plugin has such a stage; 'kcp pipeline' lists them");
    }

    /** Runs an event's stages and returns the context that they add. */
    List<String> run(HookEvent event, Deadline deadline, StageLog log) {
        var context = new ArrayList<String>();
        for (StageRunner.StageRun run : runStages(event, deadline, log)) {
            contextOf(event.getClass(), run.attempt()).ifPresent(context::add);
        }
        return context;
    }

    /** Runs an event's stages and returns their answers. */
    List<Outcome> ask(HookEvent event, Deadline deadline, StageLog log) {
        return runStages(event, deadline, log).stream()
                .map(run -> run.attempt().outcome())
                .toList();
    }

    /** Passes output from stage to stage and returns what is left of it. */
    String shape(ToolOutput output, Deadline deadline, StageLog log) {
        List<StageRunner.StageRun> runs = runStages(output, deadline, log);
        return runs.isEmpty()
                ? output.text()
                : runs.getLast()
                        .attempt()
                        .outcome()
                        .replacement()
                        .orElse(runs.getLast().given());
    }

    /** The context of an answer, unless it is blank or from a stage that shapes output. */
    static Optional<String> contextOf(Class<? extends HookEvent> event, StageResult attempt) {
        return attempt.outcome().context().filter(text -> !text.isBlank() && !event.equals(ToolOutput.class));
    }

    private List<StageRunner.StageRun> runStages(HookEvent event, Deadline deadline, StageLog log) {
        Arrangement arrangement = stagesOf(event.getClass());
        List<StageRunner.StageRun> runs = new StageRunner(
                        arrangement.on(),
                        event,
                        config,
                        deadline.equals(Deadline.NEVER) ? HUNG_MILLIS : stageMillis,
                        deadline)
                .run();
        runs.forEach(run -> log.note(event.getClass(), run.stage(), run.given(), run.attempt()));
        arrangement.off().forEach(stage -> log.note(event.getClass(), stage, "", whyOff(stage, event.getClass())));
        return runs;
    }

    private static List<String> swapNames(String entry) {
        return Stream.of(entry.split("=", -1)).map(String::strip).toList();
    }

    private static int indexOf(List<GuardedStage<?>> stages, String name) {
        return IntStream.range(0, stages.size())
                .filter(at -> stages.get(at).name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(-1);
    }
}
