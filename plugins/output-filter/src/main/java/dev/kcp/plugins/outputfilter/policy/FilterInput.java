package dev.kcp.plugins.outputfilter.policy;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.Match;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An output, with all that the stages need to decide about it.
 *
 * @param size {@code filter.max_chars}, halved at the level {@code max}
 * @param isShort see {@link Policy#shortOutput}
 */
public record FilterInput(
        ToolOutput output, Level level, OutputSources sources, Optional<Match> match, int size, boolean isShort) {
    /** Room for the closing line that the runtime adds. */
    public static final int FOOTER = 200;

    /** A cut risks a second call to read the rest back, so it may keep no more than this share. */
    private static final double MAX_KEPT = 0.8;

    /** The most characters of a command's success that an agent shows whole. */
    private static final int MAX_WHOLE = 30_000;

    private static final Pattern ABRIDGED =
            Pattern.compile("\\[kcp: (?:lines? [\\d-]++|a part of this line is) not shown]");

    public String text() {
        return output.text();
    }

    public ToolCall.Kind kind() {
        return output.call().kind();
    }

    public boolean isShell() {
        return kind() == ToolCall.Kind.SHELL;
    }

    public boolean failed() {
        return output.exitCode() != 0;
    }

    /** Whether all of it counts as the answer but for known noise: a success at the level {@code safe}, without a person's filter. */
    public boolean isAnswer() {
        return level == Level.SAFE
                && !failed()
                && (rules().isEmpty() || match.orElseThrow().origin() == Match.Origin.BUNDLED);
    }

    /** Whether the client would cut it, or would cut a command's output of this size. */
    public boolean overflows() {
        return clientCuts() || text().length() > MAX_WHOLE;
    }

    /** Whether the runtime has left lines out of the original, as it does with a huge one. No count is then known. */
    public boolean isAbridged() {
        return output.original().contains("[kcp: ")
                && ABRIDGED.matcher(output.original()).find();
    }

    /** The size up to which a digest leaves it alone. */
    public int wholeUpTo() {
        return isAnswer() ? 2 * size : size;
    }

    /** How much of an answer may be shown where records must go. */
    public int answerRoom() {
        return 2 * size - FOOTER;
    }

    /** How long a digest of it may be. */
    public int digestRoom() {
        return isAnswer() ? answerRoom() : room(size);
    }

    /** Whether no stage has changed it yet. */
    public boolean isUntouched() {
        return text().equals(output.original());
    }

    /** Whether an earlier stage has summed it up, and says so in the first line. */
    public boolean isDigested() {
        return !isUntouched() && text().startsWith("[kcp: ") && !text().startsWith("[kcp: line");
    }

    /** Whether the client would show only a part of it. */
    public boolean clientCuts() {
        return output.original().length() > output.baseline();
    }

    public Optional<Manifest.Filter> rules() {
        return match.flatMap(Match::filter);
    }

    /** Whether a manifest says that the output stays whole. */
    public boolean isExempt() {
        return rules().filter(rules -> !rules.enabled()).isPresent();
    }

    /** Whether its limits are a person's, or were raised because the agent had to read cuts back. They then hold alone. */
    public boolean hasOwnRules() {
        return rules().isPresent()
                && !isAnswer()
                && match.filter(found -> found.origin() != Match.Origin.BUNDLED || found.tunedLines() > 0)
                        .isPresent();
    }

    /** Whether it is what a program chose to print, and kcp is free to judge it. */
    public boolean isProgramOutput() {
        return isShell()
                && !sources.askedFor()
                && !isExempt()
                && !hasOwnRules()
                && !isDigested()
                && !Terminal.isBinary(text());
    }

    /** So many characters, but no more than the client's own preview has. */
    public int room(int chars) {
        return Math.min(chars, output.baseline()) - FOOTER;
    }

    /** Whether showing this in place of the original saves enough. */
    public boolean isWorthIt(String shown) {
        return !shown.isBlank()
                && shown.length() + FOOTER < output.original().length() * MAX_KEPT
                && shown.length() < text().length();
    }
}
