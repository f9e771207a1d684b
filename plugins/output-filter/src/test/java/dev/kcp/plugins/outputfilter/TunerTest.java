package dev.kcp.plugins.outputfilter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TunerTest {
    private static final Pattern ID = Pattern.compile("kcp show (\\w+)");

    @AutoClose
    private final FakeContext kcp = new FakeContext().start(new OutputFilterPlugin());

    @Test
    void aCapIsRaisedOnlyAfterThreeCutsWereReadBack() throws IOException {
        List<String> ids = List.of(cut(200), cut(210), cut(5_000), cut(220));
        readBack(ids.get(0));
        readBack(ids.get(0));
        readBack(ids.get(1));
        assertThat(maxLines()).isEqualTo(60);
        List<String> log = Files.readAllLines(kcp.home().resolve("deviations.log"));
        assertThat(log.getFirst())
                .matches(
                        "\\[\\S+Z] mvn: truncation: raw_lines=200, max_lines=60 \\| stale_pattern: \".*\" matched 0/200 lines");
        assertThat(log.get(1)).endsWith("truncation: raw_lines=210, max_lines=60");

        succeed(new ToolCall("", "show", Map.of("id", ids.get(2)), ToolCall.Kind.KCP, "kcp_show"), "text");
        assertThat(maxLines()).isEqualTo(275);
        assertThat(kcp.shorten(session(230), "mvn verify", build(230), 1)).isEqualTo(build(230));

        List.of(900, 901, 902).forEach(lines -> readBack(cut(lines)));
        assertThat(maxLines()).isEqualTo(400);
        assertThat(kcp.call("manifest reset", new Tuner.Arguments("mvn")).text())
                .contains("mvn");
        assertThat(maxLines()).isEqualTo(60);
    }

    @Test
    void aHandWrittenManifestIsNeverTuned() throws IOException {
        String own = "command: mvn\ndescription: mine\noutput_schema: {enable_filter: true, max_lines: 50}\n";
        Path file = Files.writeString(
                Files.createDirectory(kcp.home().resolve("commands")).resolve("mvn.yaml"), own);

        List.of(200, 201, 202).forEach(lines -> readBack(cut(lines)));
        succeed(Events.bash("mvn -v"), "one line");

        assertThat(maxLines()).isEqualTo(50);
        assertThat(file).hasContent(own);
        assertThat(kcp.home().resolve("deviations.log"))
                .content()
                .hasLineCount(4)
                .endsWith("mvn: over_configured: max_lines=50 but only 1 raw lines\n");
    }

    /** Has a failed build of so many lines cut, and returns the id of its original. */
    private String cut(int lines) {
        String shown = kcp.shorten(session(lines), "mvn verify", build(lines), 1);
        String id = ID.matcher(shown).results().findFirst().orElseThrow().group(1);
        kcp.raise(new PostToolUseFailure(
                session(lines),
                Events.bash("mvn verify"),
                new ToolResult(ToolResult.Status.FAILED, 1, shown, Duration.ZERO, id)));
        kcp.runJobs();
        return id;
    }

    private void readBack(String id) {
        succeed(Events.bash("kcp show " + id + " | tail"), "text");
    }

    private void succeed(ToolCall call, String output) {
        kcp.raise(kcp.events().after(call, output, 0));
        kcp.runJobs();
    }

    private int maxLines() {
        return new ManifestLibrary(kcp.home().resolve("commands"))
                .named("mvn", kcp.home())
                .flatMap(Match::filter)
                .orElseThrow()
                .maxLines();
    }

    /** Each build has a session of its own, so that none counts as a repeat. */
    private Session session(int lines) {
        return new Session("s" + lines, null, kcp.home(), null);
    }

    private static String build(int lines) {
        return Rig.lines(lines, "[INFO] compiling unit %d");
    }
}
