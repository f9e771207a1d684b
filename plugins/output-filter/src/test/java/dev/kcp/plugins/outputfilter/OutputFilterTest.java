package dev.kcp.plugins.outputfilter;

import static dev.kcp.plugins.outputfilter.Rig.lines;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFilterTest {

    @TempDir
    Path folder;

    @Test
    void aLongFailureKeepsItsErrorsAndItsEnding() {
        String log = steps(2_000) + "error: the first cause\n  --> src/a.rs:3\n" + steps(3_000) + "Finished in 3 s\n";
        assertThat(failing("./ci.sh", log).orElseThrow())
                .contains(
                        "error: the first cause\n  --> src/a.rs:3",
                        "[kcp: lines 1-1998 not shown]",
                        "like the line above: 29")
                .endsWith("Finished in 3 s")
                .hasSizeLessThan(1_000);
    }

    @Test
    void anImportErrorInConftestKeepsItsExceptionFileAndLine() {
        String cause = """
                ImportError while loading conftest '/shop/tests/conftest.py'.
                tests/conftest.py:4: in <module>
                    import basket
                E   ModuleNotFoundError: No module named 'basket'
                """;
        assertThat(failing("pytest", steps(900) + cause + steps(900)).orElseThrow())
                .contains(cause);
        assertThat(failing("./ci.sh", steps(900) + cause + steps(900)).orElseThrow())
                .contains(cause);
    }

    @Test
    void aBrokenJestSuiteIsShownWithItsCause() {
        String log = lines(400, "PASS src/case%d.test.js")
                + "FAIL src/basket.test.js\n  ● Test suite failed to run\n\n    Cannot find module './basket'\n\n"
                + lines(400, "PASS src/more%d.test.js") + "Tests: 1 passed, 1 total\n";
        assertThat(failing("npx jest", log).orElseThrow())
                .contains(
                        "FAIL src/basket.test.js",
                        "Cannot find module './basket'",
                        "Tests: 1 passed",
                        "[kcp: 800 lines of jest noise not shown]")
                .doesNotContain("PASS");
    }

    @Test
    void aTracebackInSuccessfulOutputIsKept() {
        String traceback =
                "Traceback (most recent call last):\n  File \"a.py\", line 3, in <module>\n    go()\nKeyError: 'id'\n";
        assertThat(passing("python3 a.py", steps(300) + traceback + steps(300)).orElseThrow())
                .contains(traceback);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cat a.java",
                "sed -n 1,900p a",
                "diff a b",
                "git -C x diff HEAD",
                "cd x && cat a | head -900",
                "ps aux | grep target",
                "grep -o 'id=[0-9]*' f",
                "mvn test > log; tail -900 log",
                "make; cat report",
                "mvn --help",
                "find . -name '*.java' | xargs cat",
                "find . -exec cat {} +",
                "docker exec c cat /a",
                "ssh h 'tail -n 900 a'",
                "git stash show -p",
                "unzip -p a.jar b"
            })
    void outputThatWasAskedForByNameStaysWhole(String command) {
        assertThat(passing(command, steps(900))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"make test", "./ci.sh"})
    void aDeepTracebackKeepsItsExceptionAndItsInnermostFrame(String command) {
        String frames = lines(14, "  File \"a.py\", line %1$d, in f%1$d\n    return next%1$d()");
        String log = "Traceback (most recent call last):\n" + frames + "KeyError: 'id'\n"
                + lines(900, "ok  shop/pkg%d  0.1s");
        assertThat(failing(command, log).orElseThrow())
                .contains("line 14, in f14\n    return next14()\nKeyError: 'id'");
    }

    @Test
    void aCompilersNotesDoNotCrowdOutItsErrors() {
        String notes =
                lines(60, "vector.h:%d:5: note: template argument deduction/substitution failed: " + "T".repeat(150));
        String log = "a.cpp:3:1: error: first\n" + notes + "a.cpp:8:9: error: second\n" + notes
                + "cart/a.go:12:3: undefined: third\n" + notes;
        assertThat(failing("./ci.sh", log).orElseThrow()).contains("error: first", "error: second", "undefined: third");
    }

    @Test
    void theOneLineWithAnotherStatusStaysAndAResultUsesTheBudget() {
        String row = "GET /api/orders/%1$d status=200 took %1$d ms";
        String log = lines(150, row) + "GET /api/orders/7 status=500 took 3 ms\n" + lines(50, row);
        assertThat(new Rig().with("filter.level", "max").passing("./smoke.sh", log))
                .contains("status=500", "/orders/50 ")
                .hasSizeLessThan(4_000);
    }

    @Test
    void aBuildPipedToTailIsStillABuild() {
        assertThat(passing(
                        "cd x && mvn test 2>&1 | tail -500",
                        lines(499, "[INFO] Downloading from central: %d") + "[INFO] BUILD SUCCESS\n"))
                .contains("[kcp: lines 1-499 not shown; progress lines: 499]\n[INFO] BUILD SUCCESS\n");
    }

    @Test
    void aFailureThatTheClientWouldCutIsFilteredEvenBesideANamedFile() {
        assertThat(failing("cat pom.xml && ./ci.sh", steps(5_000) + "error: at the end\n")
                        .orElseThrow())
                .contains("error: at the end");
    }

    @Test
    void oneCommandsNoiseIsNotAppliedToAnother() {
        String log = "PASS the other tool's result\n" + steps(900);
        assertThat(passing("./check && npx jest", log).orElseThrow()).startsWith("PASS the other tool's result");
    }

    @Test
    void aManifestCapsLinesAndSaysHowManyRemain() throws IOException {
        manifest("max_lines: 20\n  truncation_message: \"{remaining} more\\nrows\"");
        String shown = passing("tool", steps(500)).orElseThrow();
        assertThat(shown.lines().filter(line -> line.startsWith("step")))
                .hasSize(20)
                .contains("step 1 of the build", "step 500 of the build");
        assertThat(shown).endsWith("[kcp: 480 more rows]");
    }

    @Test
    void noPatternHidesAnErrorOrEmptiesTheOutput() throws IOException {
        manifest("noise_patterns:\n    - pattern: '.*'");
        assertThat(passing("tool", steps(200) + "step failed: no disk\n" + steps(200))
                        .orElseThrow())
                .startsWith("step failed: no disk");
        assertThat(passing("tool", steps(400)).orElseThrow()).startsWith("step 400 of the build");
    }

    @Test
    void aManifestCanSwitchFilteringOff() throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("commands")).resolve("tool.yaml"),
                "command: tool\ndescription: d\noutput_schema:\n  enable_filter: false\n");
        assertThat(passing("tool", steps(900))).isEmpty();
    }

    @Test
    void atMaxASuccessThatTheClientPreviewsIsNoLongerThanThatPreview() {
        String log = new Random(3)
                .ints(5_000)
                .mapToObj(n ->
                        Integer.toString(Math.abs(n % 100_000), 26).replaceAll("\\d", "z") + " is a line of its own\n")
                .collect(joining());
        assertThat(new Rig().with("filter.level", "max").passing("./report", log))
                .hasSizeLessThan(2_000);
    }

    @Test
    void coloursAndRedrawnProgressAreRenderedAndLongLinesClipped() {
        String shown = failing(
                        "./ci.sh",
                        steps(900) + "10%\r50%\r100% done\r\n\033[31merror\033[0m: " + "x".repeat(100_000)
                                + " the end\n")
                .orElseThrow();
        assertThat(shown)
                .contains("\n100% done\nerror: xxx", "characters not shown]")
                .endsWith("x the end")
                .hasSizeLessThan(1_500);
    }

    private void manifest(String schema) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("commands")).resolve("tool.yaml"),
                "command: tool\ndescription: d\noutput_schema:\n  enable_filter: true\n  " + schema + "\n");
    }

    private Optional<String> passing(String command, String output) {
        return Optional.of(new Rig(folder).passing(command, output)).filter(shown -> !shown.equals(output));
    }

    private Optional<String> failing(String command, String output) {
        return Optional.of(new Rig(folder).failing(command, output)).filter(shown -> !shown.equals(output));
    }

    private static String steps(int count) {
        return lines(count, "step %d of the build");
    }
}
