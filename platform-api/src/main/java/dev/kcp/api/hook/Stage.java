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
 * @param threshold see {@link #longerThan}; null if there is none
 * @param replayed see {@link #alsoInReplay}
 * @param tools see {@link #onlyFor}; empty for all
 */
public record Stage<E extends HookEvent>(
        String name,
        Class<E> event,
        int order,
        Handler<E> handler,
        @Nullable Setting<Integer> threshold,
        boolean replayed,
        Set<String> tools) {
    /** Refuses a missing part. */
    public Stage {
        requireNonNull(name, "name");
        requireNonNull(event, "event");
        requireNonNull(handler, "handler");
        tools = Set.copyOf(tools);
    }

    /** A stage for every such event. */
    public Stage(String name, Class<E> event, int order, Handler<E> handler) {
        this(name, event, order, handler, null, false, Set.of());
    }

    /** The same, skipped for a {@link ToolOutput} whose original has no more characters than a setting says. Most output is short. */
    public Stage<E> longerThan(Setting<Integer> chars) {
        return new Stage<>(name, event, order, handler, chars, replayed, tools);
    }

    /** The same, run by {@code kcp replay} too, as stages of {@link ToolOutput} always are. A trace runs every stage. See {@link Session#isReplay}. */
    public Stage<E> alsoInReplay() {
        return new Stage<>(name, event, order, handler, threshold, true, tools);
    }

    /** The same, skipped for the calls of other tools than these, such as {@code WebFetch}. It then costs them nothing. */
    public Stage<E> onlyFor(String... names) {
        return new Stage<>(name, event, order, handler, threshold, replayed, Set.copyOf(List.of(names)));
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
