package dev.kcp.plugins.outputfilter.repeat;

import dev.kcp.api.hook.ToolOutput;
import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.policy.Level;
import dev.kcp.plugins.outputfilter.read.LargeReads;
import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.Optional;

/** The last stage: where a command is run again, or a file read again, it leaves out what the agent has already seen. */
public record Repeats(ContextTracker contexts) {
    private static final int MAX_CHARS = 1 << 20;
    private static final int MAX_LINES = 20_000;

    /** A cut that is already this short is shown again as it is. */
    private static final int MIN_CHARS = 800;

    /** A comparison makes the reader look back, so it must save at least this much. */
    private static final double MAX_KEPT = 0.7;

    public Optional<String> abridge(FilterInput input) {
        ToolOutput output = input.output();
        if (output.session().id().isEmpty() || contexts.hasAnswered(output.session(), output.call())) {
            return Optional.empty();
        }
        boolean again = contexts.asksAgain(output.session(), output.call());
        Optional<View> view = isComparable(input) ? View.of(input) : Optional.empty();
        Optional<Comparison> comparison = view.filter(_ ->
                        !again && input.text().length() > MIN_CHARS && input.level() != Level.OFF && !input.isExempt())
                .flatMap(now -> contexts.earlier(output.session(), output.call(), output.time())
                        .map(before -> new Comparison(before, now, !input.isShell())));
        Optional<String> shorter = comparison
                .flatMap(Comparison::render)
                .filter(text -> text.length() + (input.isUntouched() ? FilterInput.FOOTER : 0)
                        < input.text().length() * MAX_KEPT)
                .filter(text -> input.isShell() || text.length() < LargeReads.MAX_NOTES);
        Snapshot run = shorter.isPresent()
                ? comparison.orElseThrow().run()
                : view.map(now -> now.run(output.time())).orElse(null);
        // A cut of what the agent asked for by name can be undone in the same way as a repeat.
        boolean withheld =
                !input.isUntouched() && (!input.isShell() || input.sources().askedFor());
        contexts.noteAnswer(
                output.session(),
                output.call(),
                run,
                shorter.orElse(input.text()),
                !again && (shorter.isPresent() || withheld));
        return shorter;
    }

    /** What the client itself cuts, the agent has not seen. */
    private static boolean isComparable(FilterInput input) {
        String original = input.output().original();
        return (input.isShell() || (LargeReads.readsAWholeFile(input.output().call()) && input.isUntouched()))
                && !(input.isUntouched() && input.clientCuts())
                && !input.output().isPartial()
                && original.length() <= MAX_CHARS
                && Lines.count(original) <= MAX_LINES;
    }
}
