package dev.kcp.plugins.claudecode.mod;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.plugins.claudecode.hook.Baseline;
import dev.kcp.plugins.claudecode.hook.Failure;
import dev.kcp.plugins.claudecode.hook.HeldOutputs;
import dev.kcp.plugins.claudecode.hook.OutputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A result as the model would read it, taken apart into the tool's output and the client's words around it. The stages get
 * the output, and the client's words stay.
 *
 * @param frame puts other output, which ends in kcp's closing line, in the place of this
 */
record ResultText(Hook.Output output, UnaryOperator<String> frame) {
    private static final String REMINDER = "<system-reminder>";
    private static final String REMINDER_END = "</system-reminder>";
    private static final int MAX_REMINDER = 2_000;

    /** The client's preview has 2,000 characters, or at least half of that if it ends at a line. */
    private static final int MIN_PREVIEW = 1_000;

    private static final Pattern SAVED = Pattern.compile(
            "(<persisted-output>\\n[^\\n]{0,200}? saved to: ([^\\n\\x00]++)\\n\\nPreview [^\\n]*+\\n)(.*?)((?:\\n\\.\\.\\.)?\\n</persisted-output>)(.*)",
            Pattern.DOTALL);

    /**
     * A success.
     *
     * @param afterword what the client has said after a command's output; may be empty
     * @param saved gives nothing if a hook has replaced the output, so that a saved file has what the model must not get
     */
    static ResultText ofSuccess(ToolCall call, String text, String afterword, Supplier<Optional<OutputFiles>> saved) {
        Matcher preview = SAVED.matcher(text);
        if (preview.matches()) {
            return ofPreview(call, preview, saved.get());
        }
        Optional<NumberedLines> read = call.tool().equals("Read") ? NumberedLines.parse(text) : Optional.empty();
        if (read.isPresent()) {
            NumberedLines file = read.get();
            return new ResultText(
                    new Hook.Output(call, file.content(), 0),
                    changed -> file.before() + file.number(changed) + file.after());
        }
        String output = withoutReminder(text);
        if (!afterword.isEmpty() && output.endsWith(afterword)) {
            output = output.substring(0, output.length() - afterword.length()).stripTrailing();
        }
        String after = text.substring(output.length());
        return new ResultText(new Hook.Output(call, output, 0), changed -> changed + after);
    }

    /** A failure, with all of its output if the client has shortened it and it was held. */
    static ResultText ofFailure(ToolCall call, Failure failure, Optional<HeldOutputs.Whole> whole) {
        String before =
                failure.heading() + whole.map(HeldOutputs.Whole::preamble).orElse("");
        return new ResultText(
                failure.output(call, whole.map(HeldOutputs.Whole::source).orElse(null)), changed -> before + changed);
    }

    /** An output that was too long to show. If its file cannot be used, the stages get the preview. */
    private static ResultText ofPreview(ToolCall call, Matcher found, Optional<OutputFiles> saved) {
        String preview = found.group(3);
        String after = found.group(5);
        int limit = Baseline.limit(call, false);
        Optional<Path> file = saved.flatMap(files -> files.check(Path.of(found.group(2))))
                .filter(path -> preview.length() >= MIN_PREVIEW && startsWith(path, preview));
        if (file.isPresent()) {
            String shown = found.group().substring(0, found.start(5));
            return new ResultText(
                    new Hook.Output(
                            call,
                            shown,
                            0,
                            shown.length(),
                            new Hook.Part(Hook.Source.of(file.get()), Math.min(limit, 50_000)),
                            ""),
                    changed -> changed + after);
        }
        String before = found.group(1);
        String end = found.group(4);
        return new ResultText(
                new Hook.Output(call, preview, 0, preview.length(), new Hook.Part(null, limit), ""),
                changed -> before + changed + end + after);
    }

    /** The client drops blank lines at the start of a command's output. */
    private static boolean startsWith(Path file, String preview) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(64 << 10), UTF_8).stripLeading().startsWith(preview.stripLeading());
        } catch (IOException _) {
            return false;
        }
    }

    private static String withoutReminder(String text) {
        int start = text.stripTrailing().endsWith(REMINDER_END) ? text.lastIndexOf(REMINDER) : -1;
        return start >= 0 && text.length() - start <= MAX_REMINDER
                ? text.substring(0, start).stripTrailing()
                : text;
    }
}
