package dev.kcp.plugins.gemini.client;

import dev.kcp.api.hook.ToolResult.Status;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a shell command ended. The client says so only in lines after the output, and calls the tool a success in any case.
 *
 * @param exitCode null if the command was cancelled, runs on or has only a summary; 128 and the signal's number if one ended it
 * @param output what the command printed
 */
public record ShellResult(Status status, @Nullable Integer exitCode, String output) {
    private static final String OUTPUT = "Output: ";

    /** The lines that may follow the output, from the last to the first. */
    private static final List<String> TRAILER = List.of("Process Group PGID", "Background PIDs", "Signal", "Exit Code");

    /**
     * Reads the result that the model gets.
     *
     * @param text as {@link Content#output} leaves it
     * @param displayed the output as the user sees it, which tells it from the client's lines; may be empty
     */
    public static ShellResult parse(String text, String displayed) {
        if (text.startsWith("Command was cancelled") || text.startsWith("Command was automatically cancelled")) {
            return new ShellResult(Status.INTERRUPTED, null, text);
        }
        if (text.startsWith("Command moved to background") || text.startsWith("Command is running in background")) {
            return new ShellResult(Status.BACKGROUND, null, text);
        }
        int knownOutput = text.startsWith(OUTPUT) && text.startsWith(displayed, OUTPUT.length())
                ? OUTPUT.length() + displayed.length()
                : 0;
        var fields = new HashMap<String, String>();
        int end = text.length();
        for (String name : TRAILER) {
            int line = text.lastIndexOf('\n', end - 1);
            if (line >= knownOutput && text.startsWith(name + ": ", line + 1)) {
                fields.put(name, text.substring(line + name.length() + 3, end));
                end = line;
            }
        }
        String output = text.substring(text.startsWith(OUTPUT) ? OUTPUT.length() : 0, end);
        if (fields.isEmpty() && !text.startsWith(OUTPUT)) {
            // The client can have a model summarise the result, which drops those lines.
            return new ShellResult(Status.SUCCEEDED, null, text);
        }
        int code = exitCode(fields);
        return new ShellResult(
                code == 0 ? Status.SUCCEEDED : Status.FAILED, code, output.equals("(empty)") ? "" : output);
    }

    /** Whether it failed or was cancelled. */
    public boolean failed() {
        return status == Status.FAILED || status == Status.INTERRUPTED;
    }

    private static int exitCode(Map<String, String> fields) {
        String code = fields.getOrDefault("Exit Code", "");
        String signal = fields.getOrDefault("Signal", "");
        if (code.matches("-?[1-9]\\d{0,8}")) {
            return Integer.parseInt(code);
        }
        return signal.matches("[1-9]\\d?") ? 128 + Integer.parseInt(signal) : signal.startsWith("SIG") ? 128 : 0;
    }
}
