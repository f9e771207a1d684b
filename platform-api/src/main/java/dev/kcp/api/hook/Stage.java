package dev.kcp.api.hook;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.config.Setting;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One step of the hook pipeline.
 *
 * <p>The stages of an event run one after another, by order and then by name, unless the user's config says otherwise.
 * A handler that throws or misses its deadline is skipped, and the others still count. Several sessions may be in one
 * handler at once.
 *
 * @param <E> the event
 * @param name how config and {@code kcp pipeline} name the stage
 * @param event the class to subscribe to; {@code HookEvent.class} gets every event
 * @param order lower runs first; the bundled stages have 400 to 600
 * @param handler the work
 * @param threshold see {@link #longerThan}; null if there is none
 * @param replayed see {@link #alsoInReplay}
 * @param tools see {@link #onlyFor}; empty for all
 * @param kinds see {@link #onlyForKinds}; empty for all. Since 1.1
 * @param standby see {@link #onlyWhenSwappedIn}. Since 1.1
 * @apiNote Stable.
 * @since 1.0
 */
public record Stage<E extends HookEvent>(
        String name,
        Class<E> event,
        int order,
        Handler<E> handler,
        @Nullable Setting<Integer> threshold,
        boolean replayed,
        Set<String> tools,
        Set<ToolCall.Kind> kinds,
        boolean standby) {
    /** Refuses a missing part. */
    public Stage {
        requireNonNull(name, "name");
        requireNonNull(event, "event");
        requireNonNull(handler, "handler");
        tools = Set.copyOf(tools);
        kinds = Set.copyOf(kinds);
    }

    /** A stage for every such event. */
    public Stage(String name, Class<E> event, int order, Handler<E> handler) {
        this(name, event, order, handler, null, false, Set.of());
    }

    /** A stage for calls of every kind, which runs without being swapped in. */
    public Stage(
            String name,
            Class<E> event,
            int order,
            Handler<E> handler,
            @Nullable Setting<Integer> threshold,
            boolean replayed,
            Set<String> tools) {
        this(name, event, order, handler, threshold, replayed, tools, Set.of(), false);
    }

    /** A copy that is skipped for a {@link ToolOutput} whose original has at most {@code chars} characters. Most output is short. */
    public Stage<E> longerThan(Setting<Integer> chars) {
        return new Stage<>(name, event, order, handler, chars, replayed, tools, kinds, standby);
    }

    /** A copy that {@code kcp replay} runs too, as it does all stages of {@link ToolOutput}. A trace runs every stage. See {@link Session#isReplay}. */
    public Stage<E> alsoInReplay() {
        return new Stage<>(name, event, order, handler, threshold, true, tools, kinds, standby);
    }

    /** A copy that is skipped for the calls of other tools than {@code names}, which are one agent's. It then costs them nothing. */
    public Stage<E> onlyFor(String... names) {
        return new Stage<>(
                name, event, order, handler, threshold, replayed, Set.copyOf(List.of(names)), kinds, standby);
    }

    /**
     * A copy that is skipped for calls of other kinds than {@code wanted}, whichever agent made them.
     *
     * @since 1.1
     */
    public Stage<E> onlyForKinds(ToolCall.Kind... wanted) {
        return new Stage<>(
                name, event, order, handler, threshold, replayed, tools, Set.copyOf(List.of(wanted)), standby);
    }

    /**
     * A copy that runs only while {@code pipeline.swap} puts it in the place of another stage.
     *
     * @since 1.1
     */
    public Stage<E> onlyWhenSwappedIn() {
        return new Stage<>(name, event, order, handler, threshold, replayed, tools, kinds, true);
    }

    /**
     * Whether it asks for the events of this call.
     *
     * @since 1.1
     */
    public boolean wants(ToolCall call) {
        return (tools.isEmpty() || tools.contains(call.tool())) && (kinds.isEmpty() || kinds.contains(call.kind()));
    }

    /**
     * The work of a stage. The agent waits for it.
     *
     * @param <E> the event
     */
    @FunctionalInterface
    public interface Handler<E> {
        /** Answers one event. The thread is interrupted at the deadline. */
        Outcome handle(E event) throws Exception;
    }
}
