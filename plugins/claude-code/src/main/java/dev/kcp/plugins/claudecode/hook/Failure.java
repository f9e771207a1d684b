package dev.kcp.plugins.claudecode.hook;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.ToolCall;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of a failed call, as the client writes it.
 *
 * @param heading the line that names a command's exit code; otherwise empty
 * @param exitCode null unless it was a command that ended with one
 */
public record Failure(String heading, @Nullable Integer exitCode, String text) {
    private static final Pattern EXIT_CODE = Pattern.compile("Exit code (\\d{1,9})\\n?");

    public static Failure of(ToolCall call, String error) {
        Matcher code = EXIT_CODE.matcher(error);
        return call.tool().equals("Bash") && code.lookingAt()
                ? new Failure(code.group(), Integer.valueOf(code.group(1)), error.substring(code.end()))
                : new Failure("", null, error);
    }

    /** The output to offer the stages, if the client would take a replacement. */
    public Hook.Output output(ToolCall call, Hook.@Nullable Source whole) {
        boolean shortened = whole != null || ClientCut.isIn(text);
        return new Hook.Output(
                call,
                text,
                requireNonNullElse(exitCode, 1),
                shortened ? text.length() : Baseline.of(call, true, text.length()),
                shortened ? new Hook.Part(whole, Baseline.limit(call, true)) : null,
                "");
    }
}
