package dev.kcp.api.tool;

/**
 * A tool's answer. kcp never shortens it, so keep it bounded.
 *
 * @param text what the model or the person reads
 * @param data what {@code --json} prints: a record, a list, a map or a scalar
 * @param exitCode what the command exits with. If it is not 0, the model's result is marked as an error
 * @param note one line about the answer, or none if empty. A command prints it on standard error, so that a pipe gets the
 *     text alone; the model gets it after the text. Since 1.1
 * @param previewOf the length of the output or page that the text stands for, against which kcp counts a saving; 0 if it is
 *     no preview. Since 1.1
 * @apiNote Stable.
 * @since 1.0
 */
public record Reply(String text, Object data, int exitCode, String note, long previewOf) {
    /**
     * An answer that is no preview.
     *
     * @since 1.1
     */
    public Reply(String text, Object data, int exitCode, String note) {
        this(text, data, exitCode, note, 0);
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
     * A copy whose text stands for so many characters, which the model would otherwise have read.
     *
     * @since 1.1
     */
    public Reply asPreviewOf(long chars) {
        return new Reply(text, data, exitCode, note, chars);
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
