package dev.kcp.plugins.outputfilter.repeat;

import dev.kcp.api.hook.ToolOutput;
import dev.kcp.plugins.outputfilter.policy.Level;
import dev.kcp.plugins.outputfilter.policy.Subject;
import dev.kcp.plugins.outputfilter.read.LargeReads;
import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.Optional;

/** The last stage: where a command is run again, or a file read again, it leaves out what the agent has already seen. */
public record Repeats(Contexts contexts) {
    private static final int MAX_CHARS = 1 << 20;
    private static final int MAX_LINES = 20_000;

    /** A cut that is already this short is shown again as it is. */
    private static final int MIN_CHARS = 800;

    /** A comparison makes the reader look back, so it must save at least this much. */
    private static final double MAX_KEPT = 0.7;

    public Optional<String> abridge(Subject subject) {
        ToolOutput output = subject.output();
        if (output.session().id().isEmpty() || contexts.hasAnswered(output.session(), output.call())) {
            return Optional.empty();
        }
        boolean again = contexts.asksAgain(output.session(), output.call());
        Optional<View> view = isComparable(subject) ? View.of(subject) : Optional.empty();
        Optional<Comparison> comparison = view.filter(_ -> !again
                        && subject.text().length() > MIN_CHARS
                        && subject.level() != Level.OFF
                        && !subject.isExempt())
                .flatMap(now -> contexts.earlier(output.session(), output.call(), output.time())
                        .map(before -> new Comparison(before, now, !subject.isShell())));
        Optional<String> shorter = comparison
                .flatMap(Comparison::render)
                .filter(text -> text.length() + (subject.isUntouched() ? Subject.FOOTER : 0)
                        < subject.text().length() * MAX_KEPT)
                .filter(text -> subject.isShell() || text.length() < LargeReads.MAX_NOTES);
        Run run = shorter.isPresent()
                ? comparison.orElseThrow().run()
                : view.map(now -> now.run(output.time())).orElse(null);
        // A cut of what the agent asked for by name can be undone in the same way as a repeat.
        boolean withheld = !subject.isUntouched()
                && (!subject.isShell() || subject.sources().askedFor());
        contexts.noteAnswer(
                output.session(),
                output.call(),
                run,
                shorter.orElse(subject.text()),
                !again && (shorter.isPresent() || withheld));
        return shorter;
    }

    /** What the client itself cuts, the agent has not seen. */
    private static boolean isComparable(Subject subject) {
        String original = subject.output().original();
        return (subject.isShell()
                        || (LargeReads.readsAWholeFile(subject.output().call()) && subject.isUntouched()))
                && !(subject.isUntouched() && subject.clientCuts())
                && original.length() <= MAX_CHARS
                && Lines.count(original) <= MAX_LINES;
    }
}
