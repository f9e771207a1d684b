package dev.kcp.plugins.outputfilter;

import static dev.kcp.plugins.outputfilter.Rig.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldsTest {
    private final Rig rig = new Rig().alone();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tests/test_a.py::test_%d PASSED [ 10%%]", "--- PASS: TestCase%d (0.00s)", "    ✓ adds item %d (3 ms)",
                        "test cart::case_%d ... ok",
                "ok %d - adds an item", "CartTest > adds%d PASSED", "2026-01-01T10:00:00.000Z   ✔ adds item %d",
                        "  Passed Shop.Adds%d [3 ms]"
            })
    void passingTestsBecomeACount(String template) {
        assertThat(rig.failing("./ci.sh", lines(300, template) + "FAIL: test_total\n  expected 3, got 4\n"))
                .startsWith("[kcp: lines 1-300 not shown; passing tests: 300]\nFAIL: test_total\n  expected 3, got 4");
    }

    @Test
    void aChecklistIsNoTestRun() {
        String list = lines(120, "✓ Tests of part %d, latest");
        assertThat(rig.passing("./status", list)).isEqualTo(list);
        String skipped = lines(39, "ok %d - adds an item # SKIP no database") + "1..39\n";
        assertThat(rig.passing("./t", skipped)).isEqualTo(skipped);
    }

    @Test
    void aShortRunThatPassedKeepsItsSummaryAndOneThatFailedStaysWhole() {
        String run = lines(30, "tests/test_a.py::test_%d PASSED [ 10%%]");
        assertThat(rig.passing("pytest -v", run + "== 30 passed ==\n"))
                .isEqualTo("[kcp: lines 1-30 not shown; passing tests: 30]\n== 30 passed ==\n");
        assertThat(rig.failing("pytest -v", run + "E   boom\n")).isEqualTo(run + "E   boom\n");
    }

    @Test
    void pytestsFailuresWithOneErrorShowItOnce() {
        String failure = "_____ test_%d _____\n\n    def test():\n" + "        step()\n".repeat(30)
                + ">       go()\nE       KeyError: 'id'\n";
        String shown = rig.failing(
                "pytest", lines(5, failure) + "=== short test summary info ===\n" + lines(5, "FAILED t.py::test_%d"));
        assertThat(shown)
                .containsOnlyOnce("KeyError")
                .contains("failures with the same error", "FAILED t.py::test_5", "    def test():\n[kcp: lines 4-");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.c:%1$d:5: warning: unused variable 'v%1$d' [-Wunused-variable]\n   %1$d |     int v;\n      |         ^",
                "warning: unused variable: `v%1$d`\n --> src/a.rs:%1$d:9\n  |\n3 |     let v = 1;\n",
                "  %1$d:7  warning  'v%1$d' is assigned a value but never used  no-unused-vars",
                "A.cs(%1$d,7): warning CS0168: The variable 'v%1$d' is declared but never used"
            })
    void aRulesWarningsAreCountedAfterTheFirstFew(String template) {
        assertThat(rig.failing("./check", lines(80, template) + "finished\n"))
                .containsPattern("v1\\b")
                .containsPattern("; more [^:]+: 77]")
                .doesNotContain("v40")
                .contains("finished");
    }

    @Test
    void aCompilersLaterErrorsKeepTheirFirstLine() {
        String errors = lines(
                12,
                "a.c:%1$d:5: error: 'v%1$d' undeclared\n   %1$d |     call(" + "argument, ".repeat(20)
                        + ");\n      |     ^");
        assertThat(rig.failing("./build", errors))
                .contains("a.c:1:5: error: 'v1' undeclared\n   1 |", "a.c:7:5: error")
                .doesNotContain("   7 |");
    }

    @Test
    void aPackageManagersProgressIsCountedAndTheStepThatFailedStays() {
        String log = lines(200, "Collecting package%d") + "Collecting broken\nERROR: No matching distribution found\n";
        assertThat(rig.failing("./setup.sh", log))
                .startsWith("[kcp: lines 1-200 not shown; progress lines: 200]\nCollecting broken\nERROR");
    }

    @Test
    void libraryFramesAreFoldedAndOwnFramesStay() {
        String trace = "java.lang.IllegalStateException: empty\n\tat shop.Cart.total(Cart.java:9)\n"
                + lines(90, "\tat org.junit.Runner.run%1$d(Runner.java:%1$d)")
                + "\tat shop.Main.main(Main.java:3)\nCaused by: java.io.IOException: closed\n"
                + lines(60, "\tat java.base/java.io.Reader.read%1$d(Reader.java:%1$d)");
        assertThat(rig.failing("./run", trace))
                .contains("Cart.java:9", "library frames: 88]\n\tat shop.Main.main", "Caused by")
                .doesNotContain("run50");
    }

    @Test
    void numbersInNotesStayThoseOfTheOriginalThroughSeveralStages() {
        String log = lines(100, "Collecting package%d") + lines(400, "step %d") + lines(100, "test t%d ... ok")
                + "panic: here\n";
        assertThat(rig.failing("./ci.sh", log))
                .containsPattern("lines \\d+-600 not shown;[^\n]*passing tests: 100[^\n]*\npanic: here");
    }

    @Test
    void anErrorInAStepThatSucceededYieldsToACauseWithoutErrorWords() {
        String log = "$ ./setup\n" + lines(200, "error: optional part %d")
                + "setup exited with 0\n$ ./check\nThe manual is out of date\ncheck exited with 1\n" + "$ ./upload\n"
                + lines(400, "sent part %d");
        assertThat(rig.failing("./ci.sh", log))
                .contains("The manual is out of date")
                .doesNotContain("optional part 1\n")
                .hasSizeLessThan(400);
    }

    @Test
    void aHugeOutputKeepsAnErrorFromItsMiddleUnderItsTrueNumber() {
        String half = lines(60_000, "step %d");
        assertThat(rig.failing("./ci.sh", half + "error: in the middle\n" + half))
                .contains("[kcp: lines 1-60000 not shown]\nerror: in the middle")
                .hasSizeLessThan(600)
                .endsWith("step 60000");
    }

    @Test
    void binaryOutputIsNamedAndAMessageAfterItStays() {
        var bytes = new byte[50_000];
        new Random(1).nextBytes(bytes);
        assertThat(rig.failing("cat a.gz", new String(bytes, UTF_8) + "\ncat: read error\n"))
                .isEqualTo("[kcp: binary data not shown]\ncat: read error");
    }

    @Test
    void oneProcessThatEndsWellHidesNoOthersError() {
        String log = "web-1 | Error: DATABASE_URL is not set\n" + lines(200, "db-1 | ready %d")
                + "migrate-1 exited with code 0\n" + lines(200, "db-1 | query %d") + "web-1 exited with code 1\n";
        assertThat(List.of(rig.failing("./up.sh", log), rig.failing("./up.sh", "$ up\n" + log)))
                .allMatch(shown -> shown.contains("DATABASE_URL"));
    }

    @Test
    void failuresThatPrintedDifferentCausesAreNotTheSame() {
        String failure = "_____ test_%1$d _____\n" + "    step()\n".repeat(60)
                + ">   assert code == 0\nE   assert 1 == 0\n--- Captured stderr call ---\nKeyError: cause%1$d\n";
        assertThat(rig.failing("pytest", lines(4, failure) + "=== short test summary info ===\nFAILED t.py::test_1\n"))
                .contains("cause1", "cause4")
                .doesNotContain("the same error");
    }

    @Test
    void aLaterErrorKeepsTheSymbolThatItMisses() {
        String errors = lines(
                20,
                "A.java:%1$d: error: cannot find symbol\n    Thing%1$d thing = build(" + "argument, ".repeat(9)
                        + ");\n    ^\n  symbol:   class Thing%1$d");
        assertThat(rig.failing("./build", errors)).contains("symbol:   class Thing7");
    }
}
