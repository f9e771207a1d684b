package dev.kcp.plugins.transcriptindex.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.Json;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.store.Database;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.claudecode.ClaudeCodePlugin;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.TranscriptIndexPlugin;
import dev.kcp.plugins.transcriptindex.store.Recorder;
import dev.kcp.support.LineSource;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

class TranscriptPropertiesTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SESSION = "5e551011";

    enum Kind {
        PROMPT,
        ANSWER,
        SUCCESS,
        FAILURE
    }

    record Step(Kind kind, String text) {}

    /** Writes a session as that agent does. In each form, %1$s is the step's number, %2$s its text and %3$s its time. */
    enum Agent {
        CLAUDE("session.jsonl", "", """
                {"type":"user","uuid":"u%1$s","sessionId":"5e551011","cwd":"/shop","gitBranch":"main","timestamp":"%3$s","message":{"content":%2$s}}
                """, """
                {"type":"assistant","uuid":"a%1$s","sessionId":"5e551011","cwd":"/shop","timestamp":"%3$s","message":{"id":"m%1$s","model":"m","content":[{"type":"text","text":%2$s}],"usage":{"input_tokens":7,"output_tokens":3}}}
                """, """
                {"type":"assistant","uuid":"c%1$s","sessionId":"5e551011","cwd":"/shop","timestamp":"%3$s","message":{"content":[{"type":"tool_use","id":"t%1$s","name":"Bash","input":{"command":"make"}},{"type":"tool_use","id":"e%1$s","name":"Edit","input":{"file_path":"a.txt"}}]}}
                {"type":"user","uuid":"r%1$s","sessionId":"5e551011","cwd":"/shop","timestamp":"%3$s","message":{"content":[{"type":"tool_result","tool_use_id":"t%1$s","content":%2$s,"is_error":%4$s}]}}
                """),
        /** One whose session is named only by its first line. */
        HEADED("headed.jsonl", """
                {"session":"5e551011"}
                """, """
                {"id":"u%1$s","time":"%3$s","prompt":%2$s}
                """, """
                {"id":"a%1$s","time":"%3$s","answer":%2$s}
                """, """
                {"id":"c%1$s","time":"%3$s","output":%2$s,"failed":%4$s}
                """);

        private final String file;
        private final String head;
        private final String prompt;
        private final String answer;
        private final String call;

        Agent(String file, String head, String prompt, String answer, String call) {
            this.file = file;
            this.head = head;
            this.prompt = prompt;
            this.answer = answer;
            this.call = call;
        }

        String record(int number, Step step) {
            return (step.kind() == Kind.PROMPT ? prompt : step.kind() == Kind.ANSWER ? answer : call)
                    .formatted(
                            number,
                            JSON.valueToTree(step.text()),
                            Instant.parse("2026-03-01T12:00:00Z").plusSeconds(1_000L * number),
                            step.kind() == Kind.FAILURE);
        }

        String transcript(List<Step> steps) {
            var text = new StringBuilder(head);
            for (int number = 0; number < steps.size(); number++) {
                text.append(record(number, steps.get(number)));
            }
            return text.toString();
        }
    }

    private record HeadedReader(Json json) implements TranscriptReader {
        @Override
        public String name() {
            return "headed";
        }

        @Override
        public List<Path> folders(Map<String, String> environment) {
            return List.of();
        }

        @Override
        public boolean isTranscript(Path file) {
            return true;
        }

        @Override
        public Parser open(Path file) {
            var session = new StringBuilder();
            return record -> {
                JsonValue line = json.parse(record);
                if (session.isEmpty()) {
                    session.append(line.get("session").text());
                    return List.of();
                }
                var origin = new Origin(
                        session.toString(),
                        "",
                        "/shop",
                        "",
                        "",
                        Instant.parse(line.get("time").text()));
                String id = line.get("id").text();
                return id.startsWith("c")
                        ? List.of(
                                new Entry.Call(origin, id, "shell", Entry.Effect.RUNS, "make", List.of()),
                                Entry.Result.ofCommand(
                                        origin,
                                        id,
                                        line.get("output").text(),
                                        record.contains("\"failed\":true") ? 2 : 0))
                        : List.of(
                                new Entry.Prompt(origin, id, line.get("prompt").text()),
                                new Entry.Answer(origin, id, line.get("answer").text()));
            };
        }
    }

    /** The plugin, with one transcript. */
    private static final class Archive implements AutoCloseable {
        private final FakeContext kcp =
                new FakeContext().start(new ClaudeCodePlugin()).start(new TranscriptIndexPlugin());
        private final Database database = History.databaseOf(kcp);
        private final Recorder recorder = new Recorder(kcp, database);
        private final Agent agent;

        Archive(Agent agent) {
            this.agent = agent;
            kcp.offer(TranscriptReader.class, new HeadedReader(kcp.json()));
        }

        /** Reads on from where the last scan stopped. */
        ScanReport scan(byte[] content) throws IOException, InterruptedException {
            Path file = kcp.home().resolve(agent.file);
            Files.createDirectories(file.getParent());
            Files.write(file, content);
            TranscriptReader reader = kcp.services(TranscriptReader.class).stream()
                    .filter(candidate -> candidate.name().equalsIgnoreCase(agent.name()))
                    .findFirst()
                    .orElseThrow();
            Transcript found = Transcript.below(file, reader).getFirst();
            var pass = new ScanPass(recorder, true, _ -> {});
            pass.read(found, recorder.cursor(found.id()).orElse(null));
            return pass.finish();
        }

        List<SessionCatalog.Turn> turns() {
            SessionCatalog catalog = kcp.services(SessionCatalog.class).getFirst();
            return catalog.read(catalog.find(SESSION)).turns();
        }

        /** Its documents, and the figures of the session. */
        List<Object> kept() {
            return Stream.<Object>concat(
                            Stream.iterate(1, part -> part + 1)
                                    .map(part -> kcp.index().get(SESSION + ":" + part))
                                    .takeWhile(Optional::isPresent)
                                    .map(Optional::orElseThrow)
                                    .map(part -> List.of(part.text(), part.time(), part.project(), part.facets())),
                            database
                                    .query(
                                            "SELECT json_array(project, branch, model, started, ended, parts, turns, calls, input, output, first_prompt, last_prompt, last_answer) AS facts FROM transcript_index_conversations WHERE parts > 0",
                                            row -> row.text("facts"))
                                    .stream())
                    .toList();
        }

        @Override
        public void close() {
            kcp.close();
        }
    }

    @Property(seed = "1", tries = 120)
    void whatWasSaidComesBackAsItWasWritten(@ForAll Agent agent, @ForAll("sessions") List<Step> steps)
            throws Exception {
        try (var archive = new Archive(agent)) {
            assertThat(archive.scan(agent.transcript(steps).getBytes(UTF_8)).problems())
                    .isEmpty();

            assertThat(archive.turns()).isEqualTo(said(steps));
        }
    }

    @Property(seed = "1", tries = 120)
    void aScanThatResumesAtAnyBytesKeepsWhatOneScanKeeps(
            @ForAll Agent agent,
            @ForAll("sessions") List<Step> steps,
            @ForAll("places") List<Integer> places,
            @ForAll boolean windows)
            throws Exception {
        String text = agent.transcript(steps);
        byte[] whole = (windows ? "\uFEFF" + text.replace("\n", "\r\n") : text).getBytes(UTF_8);
        try (var once = new Archive(agent);
                var resumed = new Archive(agent)) {
            once.scan(text.getBytes(UTF_8));
            for (int end : places.stream()
                    .map(place -> nearALineEndIfEven(whole, place))
                    .sorted()
                    .toList()) {
                assertThat(resumed.scan(Arrays.copyOf(whole, end)).problems()).isEmpty();
            }
            resumed.scan(whole);

            assertThat(resumed.kept()).isEqualTo(once.kept());
        }
    }

    @Property(seed = "1", tries = 400)
    void aRecordWithAnyValueInAnyFieldCostsOnlyItself(
            @ForAll Agent agent,
            @ForAll Kind kind,
            @ForAll("places") List<Integer> places,
            @ForAll("oddValues") String value)
            throws Exception {
        var text = new StringBuilder(agent.transcript(List.of(new Step(Kind.PROMPT, "Before"))));
        for (String line : agent.record(1, new Step(kind, "Between")).lines().toList()) {
            JsonNode record = JSON.readTree(line);
            var fields = new ArrayList<Consumer<JsonNode>>();
            collect(record, fields);
            JsonNode odd = JSON.readTree(value);
            places.forEach(place -> fields.get(place % fields.size()).accept(odd));
            text.append(record).append('\n');
        }
        text.append(agent.record(2, new Step(Kind.PROMPT, "After")));

        try (var archive = new Archive(agent)) {
            assertThat(archive.scan(text.toString().getBytes(UTF_8)).problems())
                    .allMatch(problem -> problem.contains("skipped"));
            assertThat(archive.turns())
                    .extracting(SessionCatalog.Turn::text)
                    .startsWith("Before")
                    .endsWith("After");
        }
    }

    @Property(seed = "1", tries = 300)
    void linesAreThoseOfTheTextWhereverTheBufferEnds(@ForAll("lengths") List<Integer> lengths) throws IOException {
        List<String> lines = lengths.stream()
                .map(length -> "é".repeat(length / 2) + "x".repeat(length % 2))
                .toList();
        Path file = Files.writeString(Path.of("target/lines.txt"), String.join("\n", lines) + "\n");
        var read = new ArrayList<String>();
        try (var source = new LineSource(file, false)) {
            for (LineSource.Line line = source.next(); line != null; line = source.next()) {
                read.add(line.text());
            }
            assertThat(source.offset()).isEqualTo(Files.size(file));
        }
        assertThat(read).isEqualTo(lines);
    }

    @Provide
    Arbitrary<List<Step>> sessions() {
        Arbitrary<String> text = Arbitraries.of(
                        "word",
                        " ",
                        "  ",
                        "\n",
                        "\n\n",
                        "> ",
                        "* ",
                        "$ ",
                        "é",
                        "😀",
                        "数",
                        "}",
                        "\"",
                        "\\",
                        "\t",
                        "\u2028",
                        "error: no such file\n",
                        "a long line ".repeat(100))
                .list()
                .ofMaxSize(8)
                .map(pieces -> "A" + String.join("", pieces) + "z");
        return Combinators.combine(Arbitraries.of(Kind.class), text)
                .as(Step::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(12)
                .filter(steps -> !said(steps).isEmpty());
    }

    @Provide
    Arbitrary<List<Integer>> places() {
        return Arbitraries.integers()
                .between(0, 100_000)
                .withDistribution(RandomDistribution.uniform())
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    @Provide
    Arbitrary<List<Integer>> lengths() {
        return Arbitraries.of(0, 1, 2, 65_533, 65_534, 65_535, 65_536, 65_537, 131_071, 131_072)
                .list()
                .ofMinSize(1)
                .ofMaxSize(5);
    }

    @Provide
    Arbitrary<String> oddValues() {
        return Arbitraries.of(
                "null",
                "true",
                "-1",
                "9223372036854775807",
                "1e99",
                "\"\"",
                "\"\\u0000\"",
                "\"\\ud800\"",
                "\"/\"",
                "\"..\"",
                "\"+999999999-01-01T00:00:00Z\"",
                "\"{\\\"output\\\":\"",
                "\"<bash-input></bash-input>\"",
                "\"<command-name\"",
                "\"" + "/a".repeat(3_000) + "\"",
                "[]",
                "[null]",
                "[[\"a\"]]",
                "{}",
                "{\"type\":null}",
                "[{\"type\":\"tool_use\"}]",
                "[".repeat(900) + "]".repeat(900));
    }

    private static List<SessionCatalog.Turn> said(List<Step> steps) {
        return steps.stream()
                .filter(step -> step.kind() == Kind.PROMPT || step.kind() == Kind.ANSWER)
                .map(step -> new SessionCatalog.Turn(step.kind() == Kind.PROMPT, step.text()))
                .toList();
    }

    /** Half of the cuts are where a record is all but whole. */
    private static int nearALineEndIfEven(byte[] content, int place) {
        int at = place / 2 % content.length;
        while (place % 2 == 0 && content[at] != '\n') {
            at++;
        }
        return place % 2 == 0 ? at + 1 - place / 2 % 4 : at;
    }

    /** A way to set each value in the tree. */
    private static void collect(JsonNode node, List<Consumer<JsonNode>> setters) {
        if (node instanceof ObjectNode object) {
            object.fieldNames().forEachRemaining(name -> setters.add(value -> object.set(name, value)));
        } else if (node instanceof ArrayNode array) {
            setters.add(value -> array.set(0, value));
        }
        node.forEach(child -> collect(child, setters));
    }
}
