package dev.kcp.plugins.eventlog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EventLogTest {
    @AutoClose
    private final FakeContext kcp = new FakeContext().start(new EventLogPlugin());

    private final Path log = kcp.home().resolve("events.jsonl");

    @Test
    void aCallIsLoggedInTheFormatOfKcpCommandsWithItsOutcomeAlsoAcrossARestart() throws IOException {
        ToolCall call = Events.bash("cd api && ./mvnw test");
        kcp.raise(kcp.events().before(call));
        kcp.runJobs();
        try (FakeContext next = new FakeContext(kcp.home()).start(new EventLogPlugin())) {
            next.raise(next.events().after(call, "x".repeat(300), 2));
            next.raise(next.events().after(Events.call("Read", Map.of("file_path", "/a")), "text", 0));
        }

        List<String> lines = Files.readAllLines(log);
        assertThat(lines).hasSize(2);
        assertThat(fieldNames(lines.get(0)))
                .startsWith("ts", "session_id", "project_dir", "tool", "command", "manifest_key", "manifest_version");
        assertThat(lines.get(0)).contains("\"manifest_key\":\"mvn\"");
        assertThat(fieldNames(lines.get(1)))
                .startsWith("type", "ts", "session_id", "tool", "command", "output_preview", "exit_code_hint");
        assertThat(lines.get(1)).contains("\"output_preview\":\"" + "x".repeat(200) + "...\"");
        assertThat(search("mvnw test")).extracting(EventSearch.Event::exitCode).containsExactly(2);
    }

    @Test
    void findsWhatOtherProgramsAppendedAcrossATornLineAndRotation() throws IOException {
        append("\uFEFF" + line(1) + "\r\n\r\nnot json\n" + line(2).substring(0, 40));
        assertThat(commands()).containsExactly("kubectl apply -f größe1");

        append(line(2).substring(40) + "\n" + """
        {"type":"output","ts":"2025-03-02T10:00:09Z","session_id":"s","command":"kubectl apply -f größe2",\
        "output_preview":"forbidden","exit_code_hint":1}
        """);
        assertThat(search("forbidden"))
                .extracting(EventSearch.Event::projectDir)
                .containsExactly("/shop");

        append(line(3) + "\n");
        Files.move(log, log.resolveSibling("events.jsonl.1"));
        append(line(4) + "\n{\"ts\":\"torn");
        run("kubectl apply -f ours", 0);

        assertThat(commands())
                .containsExactly(
                        "kubectl apply -f ours",
                        "kubectl apply -f größe4",
                        "kubectl apply -f größe3",
                        "kubectl apply -f größe2",
                        "kubectl apply -f größe1");
    }

    @Test
    void analyzeRanksByRetriesHelpAndErrors() {
        for (int n = 0; n < 5; n++) {
            run("cargo build -j" + n, 0);
            run("mvn -x" + n, n < 3 ? 1 : 0);
        }
        run("man mvn | grep x", 0);
        run("make", 0);

        assertThat(kcp.call("analyze", new AnalyzeTool.CommandArguments(30, 5, 20, false))
                        .data())
                .isEqualTo(List.of(
                        new AnalyzeTool.Row("mvn", null, 6, 3, 1, 3, 0.367),
                        new AnalyzeTool.Row("cargo", null, 5, 0, 0, 0, 0)));

        kcp.advance(Duration.ofDays(31));
        assertThat(kcp.call("analyze", new AnalyzeTool.CommandArguments(30, 5, 20, false))
                        .text())
                .startsWith("No manifest");
    }

    private void run(String command, int exitCode) {
        kcp.advance(Duration.ofSeconds(1));
        kcp.raise(kcp.events().after(Events.bash(command), "output", exitCode));
    }

    private static String line(int day) {
        return """
        {"ts":"2025-03-0%1$dT10:00:00.123456789Z","session_id":"s","project_dir":"/shop","tool":"Bash",\
        "command":"kubectl apply -f größe%1$d","manifest_key":null}""".formatted(day);
    }

    private static List<String> fieldNames(String json) {
        return Pattern.compile("\"(\\w+)\":")
                .matcher(json)
                .results()
                .map(name -> name.group(1))
                .toList();
    }

    private List<String> commands() {
        return search("kubectl apply").stream().map(EventSearch.Event::command).toList();
    }

    private List<EventSearch.Event> search(String words) {
        List<?> events = (List<?>) kcp.call("events search", new EventSearch.Arguments(words, 200, 0))
                .data();
        return events.stream().map(EventSearch.Event.class::cast).toList();
    }

    private void append(String text) throws IOException {
        Files.writeString(log, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
