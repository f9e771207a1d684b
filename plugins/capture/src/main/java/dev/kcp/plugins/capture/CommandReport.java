package dev.kcp.plugins.capture;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Reply;

/** What a caller is told of a command, as {@code --json} prints it. */
record CommandReport(
        CaptureStore.Stored capture, int exitCode, boolean timedOut, int timeoutMs, long droppedBytes, String preview) {
    CommandReport withPreview(String shown) {
        return new CommandReport(capture, exitCode, timedOut, timeoutMs, droppedBytes, shown);
    }

    /** The output that the preview stands for. */
    Reply.Source asOutputOf(String command) {
        return new Reply.Source(ToolCall.shell(command), exitCode != 0, capture.bytes());
    }

    /** The line under the preview, which says how the command ended and where its output is. */
    String note() {
        String ending = timedOut
                ? "timed out after " + Text.number(timeoutMs) + " ms, and was ended with its child processes"
                : "exit code " + exitCode;
        String loss = droppedBytes > 0
                ? "; " + Sizes.format(droppedBytes) + " from the middle was past capture.max_mb and is lost"
                : "";
        String place = preview.isBlank() && capture.id().isEmpty() ? "no output" : capture.note();
        return "[kcp: " + ending + loss + "; " + place + "]";
    }
}
