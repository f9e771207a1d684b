package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HookIT {
    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void aCutKeepsTheResponsesShapeAndItsOriginalSurvivesARestart() throws Exception {
        String log = Payloads.build(900);
        ObjectNode payload = Payloads.success(box.project, "./build.sh", log);
        payload.withObjectProperty("tool_response").put("futureField", 7);
        JsonNode reply = box.hook(payload);
        JsonNode response = reply.at("/hookSpecificOutput/updatedToolOutput");
        assertThat(response.fieldNames())
                .toIterable()
                .containsExactly("stdout", "stderr", "interrupted", "isImage", "noOutputExpected", "futureField");
        assertThat(response.get("stdout").asText()).hasSizeLessThan(500).contains("900 lines", "unit 900");

        box.kcp("daemon", "stop").ok();
        String id = Payloads.idIn(response.get("stdout").asText());
        assertThat(box.kcp("show", id).ok()).isEqualTo(log);
        assertThat(box.kcp("show", id, "--lines", "2-3", "--grep", "3$").ok()).isEqualTo("3:[INFO] compiling unit 3\n");
        assertThat(box.kcp("search", "unit", "450", "--in", "outputs", "--json")
                        .json()
                        .get(0)
                        .get("id")
                        .asText())
                .isEqualTo(id);
        assertThat(box.hook(payload)).as("the same input gives the same text").isEqualTo(reply);
    }

    @Test
    void outputThatTheClientSavedIsReadWholeAndCountedAgainstItsPreview() throws Exception {
        String log = Payloads.build(80_000) + "the real end\n";
        ObjectNode payload = Payloads.success(box.project, "./build.sh", log.substring(0, 30_000));
        Path saved = Files.writeString(box.savedOutput(), log);
        payload.withObjectProperty("tool_response")
                .put("persistedOutputPath", saved.toString())
                .put("persistedOutputSize", log.length());
        JsonNode response = box.hook(payload).at("/hookSpecificOutput/updatedToolOutput");
        assertThat(response.has("persistedOutputPath") || response.has("persistedOutputSize"))
                .isFalse();
        assertThat(response.get("stdout").asText()).contains("the real end");
        assertThat(box.kcp("stats", "--json").json().get("baseline_chars").asInt())
                .isEqualTo(2_200);

        Files.delete(saved);
        assertThat(box.hook(payload))
                .as("without the whole text, nothing is cut")
                .isEmpty();
    }

    @Test
    void noCapturedPayloadGetsAPermissionDecisionOrChangedInput() throws Exception {
        var payloads = new StringBuilder();
        List<Path> files;
        try (Stream<Path> all = Files.list(Path.of("src/test/resources/payloads"))) {
            files = all.toList();
        }
        for (Path file : files) {
            payloads.append(Files.readString(file));
        }
        payloads.append(Payloads.before(box.project, "git push --force"));
        assertThat(box.pipe(payloads.toString(), "hook", "pretooluse").ok().lines())
                .hasSize(files.size() + 1)
                .containsOnly("{}");
        assertThat(box.kcpHome().resolve("logs/faults.log")).doesNotExist();
    }

    @Test
    void badInputAndAnUnusableHomePassThrough() throws Exception {
        for (String input : List.of(
                "not json",
                "[1]",
                "{\"hook_event_name\": \"PostToolUse\", \"tool_response\": 3}",
                "{\"a\":",
                "[".repeat(5_000))) {
            assertThat(box.pipe(input, "hook").ok()).isEqualTo("{}\n");
        }
        String usual = box.environment.put(
                "KCP_HOME", Files.createFile(box.root.resolve("a-file")).toString());
        assertThat(box.shown("./build.sh", Payloads.build(900))).isEqualTo(Payloads.build(900));
        assertThat(box.pipe(Payloads.build(900), "filter", "--command", "./build.sh")
                        .ok())
                .isEqualTo(Payloads.build(900));
        box.environment.put("KCP_HOME", usual);
    }

    @Test
    void whatCannotBeStoredIsNotCut() throws Exception {
        box.kcp("search", "opens the stores").ok();
        try (Connection other = DriverManager.getConnection(
                        "jdbc:sqlite:" + box.kcpHome().resolve("data/originals.db"));
                Statement statement = other.createStatement()) {
            statement.execute("BEGIN IMMEDIATE");
            assertThat(box.shown("./build.sh", Payloads.build(900))).isEqualTo(Payloads.build(900));
        }
        assertThat(box.shown("./build.sh", Payloads.build(900))).contains("kcp show");
        assertThat(box.kcp("doctor").out()).contains("could not be stored");
    }

    @Test
    void smallOutputAndWhatKcpReturnsStayWholeAndReadingBackIsCharged() throws Exception {
        String log = Payloads.build(900);
        assertThat(box.shown("./build.sh", Payloads.build(50))).isEqualTo(Payloads.build(50));
        String shown = box.shown("./build.sh", log);
        assertThat(box.shown("cd x && ~/.kcp/bin/kcp show " + Payloads.idIn(shown) + " | ./pager", log))
                .isEqualTo(log);
        JsonNode stats = box.kcp("stats", "--json").json();
        assertThat(stats.get("removed_chars").asInt()).isEqualTo(log.length() - shown.length());
        assertThat(stats.get("net_saved_chars").asInt()).isEqualTo(-shown.length());
    }

    @Test
    void withoutTheModAFailureIsLoggedAndIndexedButSavesNothing() throws Exception {
        assertThat(box.hook(Payloads.failure(box.project, "./build.sh", 2, Payloads.build(5_000) + Payloads.ERROR)))
                .isEmpty();
        assertThat(box.kcp("search", "Basket", "--in", "outputs").ok()).contains("5001: " + Payloads.ERROR);
        assertThat(box.kcp("events", "search", "build.sh").ok()).contains("exit 2");
        assertThat(box.kcp("stats", "--json").json().get("removed_chars").asInt())
                .isZero();
    }

    @Test
    void filterPassesUncutBytesExactlyAndStoresCutOnesExactly() throws Exception {
        byte[] latin = ("gr\u00f6\u00dfe\r\n" + Payloads.build(900)).getBytes(ISO_8859_1);
        assertThat(box.run(latin, Sandbox.command("filter", "--command", "cat log"))
                        .bytes())
                .isEqualTo(latin);
        String shown = box.run(latin, Sandbox.command("filter", "--command", "./build.sh", "--exit-code", "1"))
                .ok();
        assertThat(box.kcp("show", Payloads.idIn(shown)).bytes()).isEqualTo(latin);
        assertThat(box.kcp("stats", "--json").json().get("results").asInt())
                .as("no session, nothing counted")
                .isZero();
    }

    @Test
    void aProjectsManifestAppliesAndAnEditOfItOnTheNextCall() throws Exception {
        Path manifest =
                Files.createDirectories(box.project.resolve(".kcp/commands")).resolve("build.sh.yaml");
        for (int cap : List.of(30, 10)) {
            Files.writeString(
                    manifest,
                    "command: build.sh\ndescription: d\noutput_schema:\n  enable_filter: true\n  max_lines: " + cap
                            + "\n  truncation_message: '{remaining} more'\n");
            assertThat(box.shown("./build.sh", Payloads.build(900))).contains("[kcp: " + (900 - cap) + " more]");
        }
    }

    @Test
    void aSecretIsInNoFileThatKcpWrites() throws Exception {
        String token = "ghp_" + "MadeUp0".repeat(6);
        String command = "PGPASSWORD=MadeUp1 psql " + "x".repeat(465) + " " + token;
        box.environment.put("ANTHROPIC_API_KEY", "MadeUp2");
        box.hook(Payloads.before(box.project, command));
        box.shown(
                command,
                "y".repeat(185) + " " + token + "\n" + Payloads.build(900) + "Authorization: Bearer MadeUp3\n");
        box.pipe("{\"password\": MadeUp4}", "hook").ok();
        assertThat(box.kcp("events", "search", "psql").ok()).contains("PGPASSWORD=[masked] psql");
        Path environment = Path.of("/proc", Long.toString(box.daemon().pid()), "environ");
        try (Stream<Path> files = Files.walk(box.home)) {
            assertThat(Stream.concat(files, Stream.of(environment))
                            .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)))
                    .allSatisfy(file -> {
                        assertThat(Files.readString(file, ISO_8859_1)
                                        .toLowerCase(Locale.ROOT)
                                        .contains("madeup"))
                                .as("a secret in %s", file)
                                .isFalse();
                        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                                .as("%s", file)
                                .endsWith("------");
                    });
        }
    }

    @Test
    void aSocketThatNeverAnswersCostsNoOutput() throws Exception {
        Path socket = Files.createDirectories(box.kcpHome().resolve("run")).resolve("daemon.sock");
        try (var silent = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            silent.bind(UnixDomainSocketAddress.of(socket));

            assertThat(box.shown("./build.sh", Payloads.build(900))).isEqualTo(Payloads.build(900));
        }
        assertThat(box.kcpHome().resolve("logs/faults.log")).content().contains("got no answer");
    }
}
