package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.text.Ansi;
import dev.kcp.api.text.Times;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

class CommandLineIT {
    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void helpAndCompletionKnowEveryCommandThePluginsIncluded() throws Exception {
        List<String> commands = List.of(
                "install",
                "uninstall",
                "doctor",
                "daemon",
                "hook",
                "mcp",
                "plugins",
                "pipeline",
                "config",
                "search",
                "show",
                "filter",
                "stats",
                "events",
                "completion");
        String help = box.kcp("--help").ok();
        assertThat(help)
                .contains(commands)
                .containsSubsequence("Every day:", "search", "remember", "install", "Examples:")
                .doesNotContain("kcp_", "\033");
        assertThat(box.kcp("events").ok())
                .isEqualTo(box.kcp("help", "events").ok())
                .contains("kcp events search");
        for (String command : commands) {
            assertThat(box.kcp(command, "--help").ok()).startsWith("Usage: kcp " + command);
        }
        Path script = Files.writeString(
                box.root.resolve("completion"), box.kcp("completion").ok());
        assertThat(box.run(
                                new byte[0],
                                List.of(
                                        "bash",
                                        "-c",
                                        ". \"$0\"; COMP_LINE='kcp events se' COMP_WORDS=(kcp events se) COMP_CWORD=2; _complete_kcp; echo \"${COMPREPLY[@]}\"",
                                        script.toString()))
                        .out()
                        .strip())
                .isEqualTo("search");
        assertThat(box.kcp("--version").ok()).matches("kcp \\d+\\.\\d+\\.\\d+\n");
    }

    @Test
    void badInputGetsOneLineThatNamesTheFix() throws Exception {
        Map<String, String> answers = Map.ofEntries(
                Map.entry("serch x", "did you mean 'search'?"),
                Map.entry("search", "give the words"),
                Map.entry("list --limt 3", "did you mean '--limit'?"),
                Map.entry("search x --in output", "did you mean 'outputs'?"),
                Map.entry("show o123", "nothing is stored as 'o123'"),
                Map.entry("filter", "--command"),
                Map.entry("team status", "kcp plugins install"),
                Map.entry("help serch", "did you mean 'search'?"),
                Map.entry("stats --days x", "not a whole number"),
                Map.entry("read-chunks absent", "'kcp sources' lists"),
                Map.entry("events search", "QUERY"),
                Map.entry("daemon reload", "kcp daemon --help"),
                Map.entry("mcp now", "unexpected argument 'now'"),
                Map.entry("plugins disable event-logs", "did you mean 'event-log'?"),
                Map.entry("config get filter.maxchars", "did you mean 'filter.max_chars'?"),
                Map.entry("config set filter.max_chars lots", "whole number"),
                Map.entry("config set pipeline.disabled absent", "no plugin has such a stage"));
        for (Map.Entry<String, String> answer : answers.entrySet()) {
            assertThat(box.kcp(answer.getKey().split(" ", -1)).refusal()).contains(answer.getValue());
        }
        assertThat(box.kcpHome().resolve("config.yaml")).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aTerminalGetsItsOwnLayoutAndEachCallerItsOwnTime() throws Exception {
        Transcript session =
                new Transcript(box, "one", box.project).prompt("The walrus \033]0;title\007" + "dives ".repeat(30));
        box.kcp("scan").ok();

        String found = onATerminal("TERM=xterm", "search walrus");
        assertThat(found).contains("\033[1;33mwalrus\033[0m").doesNotContain("\033]");
        assertThat(Ansi.strip(found).lines()).allMatch(line -> line.length() <= 60);
        assertThat(onATerminal("TERM=xterm", "show " + session.key()))
                .contains("walrus")
                .doesNotContain("\033");
        assertThat(onATerminal("TERM=xterm NO_COLOR=1", "list"))
                .startsWith("ID ")
                .doesNotContain("\033");
        assertThat(onATerminal("TERM=xterm", "list | cat")).startsWith(session.key());
        assertThat(onATerminal("TERM=xterm CLAUDE_CODE_SESSION_ID=one", "list")).startsWith(session.key());
        assertThat(onATerminal("TERM=xterm", "execute 'echo {10..40}'")).containsPattern("10( \\d\\d){30}");

        Instant ended = Instant.parse(Payloads.JSON
                .readTree(box.kcp("list", "--json").ok())
                .get(0)
                .get("ended_at")
                .asText());
        for (String zone : List.of("Asia/Kathmandu", "America/Lima")) {
            assertThat(onATerminal("TZ=" + zone, "list"))
                    .contains(Times.in(ZoneId.of(zone), () -> Times.minute(ended)));
        }

        box.kcp("plugins", "disable", "event-log").ok();
        assertThat(box.kcp("events").refusal()).contains("kcp plugins enable event-log");
    }

    private String onATerminal(String variables, String words) throws Exception {
        String line = "stty cols 60; " + variables + " " + Sandbox.LAUNCHER + " " + words + " 2>/dev/null";
        return box.run(new byte[0], List.of("script", "-qec", line, "/dev/null"))
                .out();
    }

    @Test
    void aSettingAppliesFromTheNextCall() throws Exception {
        box.kcp("config", "set", "filter.min_chars", "100000").ok();
        assertThat(box.kcp("config", "get", "filter.min_chars").ok()).isEqualTo("100000\n");
        assertThat(box.shown("./build.sh", Payloads.build(900))).doesNotContain("kcp show");
        box.write("config.yaml", "pipeline:\n  disabled: shorten\n");
        assertThat(box.kcp("pipeline").ok()).containsPattern(" shorten +output-filter +500 +off");
    }

    @Test
    void aMisspeltKeyIsReportedAndUnreadableConfigSwitchesHooksOff() throws Exception {
        box.write("config.yaml", "filter:\n  max_char: 900\n");
        assertThat(box.kcp("config", "show").refusal()).contains("config.yaml:2", "filter.max_chars");
        assertThat(box.kcp("stats").err()).contains("config.yaml:2");
        assertThat(box.shown("./build.sh", Payloads.build(900))).contains("kcp show");

        box.write("config.yaml", "pipeline.disabled: [shortn]\nplugins.disabled: [evnt-log]\n");
        assertThat(box.kcp("config", "show").err())
                .containsPattern("config.yaml:1: .*'shortn'")
                .containsPattern("config.yaml:2: .*did you mean 'event-log'");

        box.write("config.yaml", "filter:\n\tmax_chars: 900\n");
        assertThat(box.shown("./build.sh", Payloads.build(900))).doesNotContain("kcp show");
        box.kcp("daemon", "stop").ok();
        assertThat(box.kcp("plugins", "list").out())
                .as("it may be switching them off")
                .doesNotContain("running");
        assertThat(box.hook(Payloads.captured("SessionStart-startup"))
                        .get("systemMessage")
                        .asText())
                .contains("config.yaml:2");
    }

    @Test
    void batchSearchPrintsOneArrayForEachLine() throws Exception {
        box.shown("./build.sh", Payloads.build(900));
        List<String> arrays = box.pipe(
                        "compiling\n\nabsent\n", "search", "--batch", "--json", "--in", "outputs", "--project", ".")
                .ok()
                .lines()
                .toList();
        assertThat(arrays).hasSize(3).endsWith("[]", "[]");
        assertThat(Payloads.JSON.readTree(arrays.getFirst()).get(0).fieldNames())
                .toIterable()
                .contains("id", "collection", "title", "snippet", "score", "session_id");
    }
}
