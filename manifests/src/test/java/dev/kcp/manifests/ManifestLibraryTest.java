package dev.kcp.manifests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestLibraryTest {
    @TempDir
    Path root;

    private ManifestLibrary library;

    @BeforeEach
    void open() {
        library = new ManifestLibrary(root.resolve("user"));
    }

    @ParameterizedTest
    @CsvSource({
        "cd x && mvn test 2>&1 | tail, mvn", "./mvnw verify, mvn", "./gradlew build, gradlew", "uv run pytest, pytest",
                "npx jest, jest",
        "timeout 60 cargo test, cargo", "sudo make install, make", "CI=1 npm test, npm", "git -C dir log, git-log",
                "go test ./..., go-test",
        "python3 -m pip install x, pip", "docker build ., docker-build", "ps aux, ps"
    })
    void findsEachBundledManifest(String line, String key) {
        Match match = find(line).orElseThrow();
        assertThat(match.key()).isEqualTo(key);
        assertThat(match.version()).matches("[0-9a-f]{8}");
        assertThat(match.manifest().syntax().keyFlags()).isNotEmpty();
    }

    @Test
    void theProjectWinsOverTheUserAndTheUserOverTheBundle() throws IOException {
        write("user/mvn.yaml", "command: mvn\ndescription: mine");
        assertThat(description("mvn")).isEqualTo("mine");
        write("project/.kcp/commands/mvn.yaml", "command: mvn\ndescription: ours");
        assertThat(description("mvn")).isEqualTo("ours");
    }

    @Test
    void anEditAppliesAtTheNextLookUp() throws IOException {
        write("user/deploy.sh.yaml", "command: deploy.sh\ndescription: one");
        assertThat(description("./scripts/deploy.sh")).isEqualTo("one");
        write("user/deploy.sh.yaml", "command: deploy.sh\ndescription: two");
        assertThat(description("./scripts/deploy.sh")).isEqualTo("two");
    }

    @Test
    void aFileSavedOnWindowsWithFieldsOfItsOwnLoads() throws IOException {
        write(
                "user/Tool.YML",
                "\uFEFF\r\nCommand: tool\r\n\r\ndescription: ok\r\nplatform: Darwin\r\nseverity: {a: 1}\r\noutput_schema:\r\n  enable_filter: Yes\r\n  noise_patterns:\r\n  max_lines: '30'\r\n");
        Manifest manifest = library.named("tool", root).orElseThrow().manifest();
        assertThat(manifest.platform()).isEqualTo("macos");
        assertThat(manifest.filter()).isEqualTo(new Manifest.Filter(true, List.of(), 30, ""));
    }

    @Test
    void aBrokenFileIsPassedOverAndReportedWithItsLine() throws IOException {
        write(
                "user/mvn.yaml",
                "command: mvn\ndescription: mine\noutput_schema:\n  enable_filter: true\n  max_lines: many\n");
        write("user/big.yaml", "#".repeat(ManifestParser.MAX_FILE_BYTES + 1));
        write("user/tabs.yaml", "command: a\n\tdescription: b\n");
        assertThat(description("mvn")).contains("Maven");
        assertThat(problems())
                .extracting(Problem::toString)
                .satisfiesExactly(
                        big -> assertThat(big).contains("big.yaml:1", "64 KB"),
                        mvn -> assertThat(mvn).contains("mvn.yaml:5", "'max_lines' must be a whole number"),
                        tabs -> assertThat(tabs).contains("tabs.yaml:2", "not valid YAML"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"(a", "((a{100}){100}){100}", "a{1000}\\Q\\E{1000}\\Q\\E{1000}"})
    void aBadPatternCostsOnlyItself(String pattern) throws IOException {
        write(
                "user/tool.yaml",
                "command: tool\ndescription: d\noutput_schema:\n  enable_filter: true\n  noise_patterns:\n    - pattern: '"
                        + pattern + "'\n    - pattern: '^ok'\n");
        assertThat(find("tool").orElseThrow().manifest().filter().noise())
                .singleElement()
                .hasToString("^ok");
        assertThat(problems()).singleElement().extracting(Problem::line).isEqualTo(6);
    }

    @Test
    void thePrefixShortCutAgreesWithTheRegularExpression() {
        var random = new Random(2);
        List<String> pieces =
                List.of("a", "b", "\\.", ".", ".*", "*", "?", "|", "(", ")", "[a|]", "$", "\\s", " ", "{2}", "^");
        for (int run = 0; run < 20_000; run++) {
            String source = "^"
                    + random.ints(random.nextInt(6), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(joining());
            String line = random.ints(random.nextInt(5), 0, 4)
                    .mapToObj(n -> "ab. ".substring(n, n + 1))
                    .collect(joining());
            NoisePattern pattern;
            try {
                pattern = new NoisePattern(source, "", false);
            } catch (IllegalArgumentException _) {
                continue;
            }
            assertThat(pattern.matches(line))
                    .as("%s on '%s'", source, line)
                    .isEqualTo(com.google.re2j.Pattern.compile(source)
                            .matcher(line)
                            .find());
        }
    }

    @Test
    void onlyTheUsersOwnPatternsMayBacktrackAndNotForLong() throws IOException {
        String text =
                "command: tool\ndescription: d\noutput_schema:\n  enable_filter: true\n  noise_patterns:\n    - pattern: '^step (?!9)'\n    - pattern: '^(?=a)(.*a){30}b'\n";
        write("user/tool.yaml", text);
        Manifest.Filter own = find("tool").orElseThrow().filter().orElseThrow();
        assertThat(Stream.of("step 1", "step 9", "a".repeat(500)).filter(own::isNoise))
                .containsExactly("step 1");
        write("project/.kcp/commands/tool.yaml", text);
        assertThat(find("tool").orElseThrow().filter().orElseThrow().noise()).isEmpty();
        assertThat(problems()).hasSize(2).allMatch(problem -> problem.cause().contains("RE2"));
    }

    @Test
    void theExtraFieldsOfKcpCommandsLoadWithoutComplaint() throws IOException {
        write("user/tool.yaml", """
                command: tool
                description: d
                notes: [outer]
                install: {brew: tool}
                dimensions: [{name: a}]
                syntax:
                  notes: [inner, {topic: a}]
                  key_functions: [{function: f, description: d, use_when: w}]
                  agent_guidance: {a: b}
                  common_errors: [{error: no luck, fix: Try again}]
                output_schema: {enable_filter: true, filter_field: x, noise_patterns: []}
                """);
        Manifest.Syntax syntax = find("tool").orElseThrow().manifest().syntax();
        assertThat(syntax.notes()).containsExactly("inner", "outer");
        assertThat(syntax.commonErrors()).containsExactly(new Manifest.CommonError("no luck", "Try again"));
        assertThat(problems()).isEmpty();
    }

    @Test
    void aGeneratedFileHasNoProblems() throws IOException {
        generate("user/ship-send.yaml");
        assertThat(problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            syntax:/  usage: "a/  notes: b//                  ¦ false ¦ 4: not valid YAML: while scanning a quoted scalar
            ---/command: other                                ¦ false ¦ 3: not valid YAML: expected a single document
            /notes: café                                      ¦ false ¦ 4: not valid YAML: a character
            syntax: {usage: a}/syntax: {usage: b}             ¦ true  ¦ 4: warning: 'syntax' is given twice
            base: &b {usage: a}/syntax:/  <<: *b              ¦ true  ¦ 5: warning: '<<' is ignored
            syntax:/  key_flags:/    - flg: -a                ¦ true  ¦ 5: warning: this entry has no 'flag'
            syntax:/  preferred_invocations:/    - command: a ¦ true  ¦ 5: warning: this entry has no 'invocation'
            output_schema:/  enable_filter: true/  noise_patterns:/    - reason: r ¦ true ¦ 6: 'pattern' is missing
            """)
    void aMistakeIsNamedWithItsLine(String lines, boolean usable, String expected) throws IOException {
        String text = "command: tool\ndescription: d\n" + lines.replace('/', '\n');
        Files.write(
                Files.createDirectories(root.resolve("user")).resolve("tool.yaml"),
                text.getBytes(StandardCharsets.ISO_8859_1));
        assertThat(problems()).singleElement().asString().contains("tool.yaml:" + expected);
        assertThat(find("tool").isPresent()).isEqualTo(usable);
    }

    @Test
    void likelySlipsAreWarnings() throws IOException {
        write(
                "user/tool.yaml",
                "command: tool\ndescription: d\nplatform: beos\nmax_lines: 3\noutput_schema:\n  max_line: 9\n  noise_patterns:\n    - pattern: '.*'\n");
        assertThat(problems())
                .noneMatch(Problem::error)
                .extracting(Problem::line)
                .containsExactly(3, 4, 6, 6, 8);
        assertThat(problems().toString()).contains("did you mean 'max_lines'", "enable_filter: true", "narrow it");
    }

    @Test
    void aFileIsFoundByItsCommandWhateverItIsCalled() throws IOException {
        write("user/httpie.yaml", "command: http\r\ndescription: mine");
        write("user/ship.yaml", "command: './scripts/deploy.sh'\ndescription: ships");
        assertThat(description("http GET x")).isEqualTo("mine");
        assertThat(description("bash scripts/deploy.sh prod")).isEqualTo("ships");
    }

    @Test
    void aGeneratedManifestYieldsToAWrittenOneUntilItIsEdited() throws IOException {
        Path file = generate("user/ship-send.yaml");
        assertThat(description("ship send")).isEqualTo("generated");
        write("project/.kcp/commands/ship.yaml", "command: ship\ndescription: ours");
        assertThat(description("ship send")).isEqualTo("ours");
        Files.writeString(file, Files.readString(file) + "notes: [mine]\n");
        assertThat(description("ship send")).isEqualTo("generated");
    }

    @Test
    void aManifestForAnotherPlatformIsOnlyFoundOnRequest() {
        assertThat(find("type python")).isEmpty();
        assertThat(library.named("type", root).orElseThrow().manifest().platform())
                .isEqualTo("windows");
        assertThat(find("netstat -an").orElseThrow().key()).isEqualTo("netstat");
        assertThat(find("/mnt/c/Windows/netstat.exe -ano").orElseThrow().key()).isEqualTo("netstat-win");
    }

    @ParameterizedTest
    @CsvSource({"ls && cat pom.xml | mvn test, mvn", "man mvn | grep batch, mvn", "git help log, git-log", "ls -h, ls"})
    void aLineIsAboutItsMostTellingCommand(String line, String key) {
        assertThat(find(line).orElseThrow().key()).isEqualTo(key);
    }

    @Test
    void tuningRaisesOnlyABundledCap() throws IOException {
        library.tuning().update(caps -> caps.put("mvn", 325));
        assertThat(find("mvn").orElseThrow().filter().orElseThrow().maxLines()).isEqualTo(325);
        write("user/mvn.yaml", "command: mvn\ndescription: d\noutput_schema: {enable_filter: true, max_lines: 30}");
        assertThat(find("mvn").orElseThrow().filter().orElseThrow().maxLines()).isEqualTo(30);
    }

    private Path generate(String name) throws IOException {
        var syntax = new Manifest.Syntax("", List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
        var origin = new Manifest.Generated("help", "", "", "");
        ManifestWriter.write(
                root.resolve(name), new Manifest("ship", "send", "generated", "all", "", syntax, null, origin));
        return root.resolve(name);
    }

    private List<Problem> problems() {
        return library.ownFiles(root.resolve("project")).stream()
                .flatMap(file -> file.problems().stream())
                .toList();
    }

    private Optional<Match> find(String line) {
        return library.find(ShellLine.parse(line), root.resolve("project/src/deep"));
    }

    private String description(String line) {
        return find(line).orElseThrow().manifest().description();
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }
}
