package dev.kcp.api.tool;

import dev.kcp.api.hook.ToolCall;
import java.util.List;

/**
 * A tool's answer. kcp never shortens it, so keep it bounded.
 *
 * @param text what the model or the person reads
 * @param data what {@code --json} prints: a record, a list, a map or a scalar
 * @param exitCode what the command exits with. If it is not 0, the model's result is marked as an error
 * @param note one line about the answer, or none if empty. A command prints it on standard error, so that a pipe gets the
 *     text alone; the model gets it after the text. Since 1.1
 * @param previewOf the outputs, files or pages that the text stands for, against which kcp counts a saving; none if it is
 * no preview. Since 1.1
 * @param views what a person at a terminal sees in place of the text; with none, they see the text. Since 1.1
 * @apiNote Stable.
 * @since 1.0
 */
public record Reply(String text, Object data, int exitCode, String note, List<Source> previewOf, List<View> views) {
    /**
     * Something that the model would otherwise have read. kcp counts as much of it as the client would have shown.
     *
     * @param call by which the model would have got it, such as {@link ToolCall#shell}
     * @param failed whether that call would have failed
     * @param chars its whole length
     * @apiNote Experimental.
     * @since 1.1
     */
    public record Source(ToolCall call, boolean failed, long chars) {}

    /** Keeps an unmodifiable copy of the lists. */
    public Reply {
        previewOf = List.copyOf(previewOf);
        views = List.copyOf(views);
    }

    /**
     * An answer that looks the same on a terminal.
     *
     * @since 1.1
     */
    public Reply(String text, Object data, int exitCode, String note, List<Source> previewOf) {
        this(text, data, exitCode, note, previewOf, List.of());
    }

    /**
     * An answer that is no preview.
     *
     * @since 1.1
     */
    public Reply(String text, Object data, int exitCode, String note) {
        this(text, data, exitCode, note, List.of());
    }

    /** An answer without a note. */
    public Reply(String text, Object data, int exitCode) {
        this(text, data, exitCode, "");
    }

    /** An answer that reports no failure. */
    public Reply(String text, Object data) {
        this(text, data, 0);
    }

    /** An answer that may report a failure, as a check that found mistakes does: the command then exits with 1. */
    public Reply(String text, Object data, boolean failed) {
        this(text, data, failed ? 1 : 0);
    }

    /**
     * A copy whose text stands for so many characters of a file or page, which the model would otherwise have read.
     *
     * @since 1.1
     */
    public Reply asPreviewOf(long chars) {
        return asPreviewOf(List.of(new Source(ToolCall.read(""), false, chars)));
    }

    /**
     * A copy whose text stands for the results of these calls.
     *
     * @since 1.1
     */
    public Reply asPreviewOf(List<Source> sources) {
        return new Reply(text, data, exitCode, note, sources, views);
    }

    /**
     * A copy that a person at a terminal sees as these views, one below another.
     *
     * @since 1.1
     */
    public Reply shownAs(View... parts) {
        return new Reply(text, data, exitCode, note, previewOf, List.of(parts));
    }

    /** Whether it reports a failure. */
    public boolean failed() {
        return exitCode != 0;
    }

    /** An answer that is only text. */
    public static Reply of(String text) {
        return new Reply(text, text);
    }
}
