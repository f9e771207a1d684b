package dev.kcp.plugins.outputfilter;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One agent's calls to the plugin. Its job runs only when a test asks. */
final class Rig {
    final FakeContext kcp;
    Session session = new Session("s", null, Path.of("/shop"), null);

    /** Takes kcp's home, whose folder {@code commands} has the user's manifests. */
    Rig(Path home) {
        kcp = new FakeContext(home).start(new OutputFilterPlugin());
    }

    Rig() {
        this(Path.of("/none"));
    }

    /** Outside a session, so that no call knows of another. */
    Rig alone() {
        session = new Session("", null, session.folder(), null);
        return this;
    }

    Rig with(String key, String... values) {
        kcp.set(key, values);
        return this;
    }

    String passing(String command, String output) {
        return call("Bash", Map.of("command", command), output, 0);
    }

    String failing(String command, String output) {
        return call("Bash", Map.of("command", command), output, 1);
    }

    String read(String path, String text) {
        return call("Read", Map.of("file_path", path), text, 0);
    }

    /** What the model is shown, but for the footer. */
    String call(String tool, Map<String, Object> input, String output, int exitCode) {
        ToolCall call = Events.call(tool, input);
        String shown = shape(call, output, exitCode);
        end(call, shown, !shown.equals(output));
        return shown;
    }

    String shape(ToolCall call, String text, int exitCode) {
        return kcp.shape(kcp.events().in(session).output(call, text, exitCode));
    }

    void end(ToolCall call, String got, boolean cut) {
        raise(new PostToolUse(
                session, call, new ToolResult(ToolResult.Status.SUCCEEDED, 0, got, Duration.ZERO, cut ? "o1" : null)));
    }

    void raise(HookEvent event) {
        kcp.raise(event);
    }

    /** So many texts, made from the numbers from 1 on. */
    static String records(int count, IntFunction<String> record) {
        return IntStream.rangeClosed(1, count).mapToObj(record).collect(joining());
    }

    /** A word of five letters that differs for each number. */
    static String name(int number) {
        return Integer.toString(10_000 + number)
                .chars()
                .mapToObj(digit -> Character.toString(digit - '0' + 'k'))
                .collect(joining());
    }

    /** So many lines, each with its number in the template. */
    static String lines(int count, String template) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> template.formatted(n) + "\n")
                .collect(joining());
    }
}
