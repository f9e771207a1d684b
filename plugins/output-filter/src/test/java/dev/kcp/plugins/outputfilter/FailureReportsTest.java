package dev.kcp.plugins.outputfilter;

import static dev.kcp.plugins.outputfilter.Rig.lines;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FailureReportsTest {
    private final Rig rig = new Rig().alone();

    /** One failure as each runner prints it, from a test's name and a message. */
    static List<String> runners() {
        return List.of(
                "____ %1$s ____\n\nself = <T object at 0x7f00aa>\n\n    def %1$s(self):\n>       load()\nE       %2$s\n\nshop.py:3: Error\n",
                "==========\nERROR: %1$s (t.T)\n----------\nTraceback (most recent call last):\n  File \"t.py\", line 9, in %1$s\n    load()\n  File \"shop.py\", line 3, in load\n    go()\n%2$s\n\n",
                "  ● cart › %1$s\n\n    %2$s\n\n    > 3 | go();\n        | ^\n\n      at load (shop.js:3:1)\n      at %1$s (a.test.js:9:1)\n\n",
                " FAIL  a.test.js > %1$s\n%2$s\n ❯ load shop.js:3:1\n ❯ %1$s a.test.js:9:1\n\n⎯⎯⎯⎯[1/9]⎯\n\n",
                "--- FAIL: %1$s (0.01s)\n    shop_test.go:3: %2$s\n",
                "=== RUN   %1$s\n    shop_test.go:3: %2$s\n--- FAIL: %1$s (0.01s)\n",
                "---- %1$s stdout ----\nthread '%1$s' panicked at src/shop.rs:3:1:\n%2$s\nstack backtrace:\n   0: shop::load\n   1: shop::%1$s\n\n",
                "[ERROR] shop.T.%1$s -- Time elapsed: 0.1 s <<< ERROR!\n%2$s\n\tat shop.Shop.load(Shop.java:3)\n\tat shop.T.%1$s(T.java:9)\n\n",
                "ShopTest > %1$s FAILED\n    %2$s\n        at shop.Shop.load(Shop.java:3)\n\n",
                "  1) Shop %1$s\n     Failure/Error: go\n       %2$s\n     # ./lib/shop.rb:3:in `load'\n     # ./spec/%1$s.rb:9\n\n",
                "1) ShopTest::%1$s\n%2$s\n\n/app/Shop.php:3\n/app/%1$s.php:9\n\n",
                "not ok 1 - %1$s\n  ---\n  duration_ms: 2.1\n  error: %2$s\n  stack: |-\n    load (/shop.js:3:1)\n    %1$s (/t.js:9:1)\n  ...\n");
    }

    private static String name(int n) {
        return "test_" + Integer.toString(700 + n, 26).replaceAll("\\d", "z") + "_" + "abcdefghij".charAt(n % 10);
    }

    private static String run(String runner) {
        return IntStream.range(0, 200)
                .mapToObj(n -> runner.formatted(
                        name(n),
                        n == 120
                                ? "RangeError: wanted 3 and got 4"
                                : "LookupError: the settings of this shop have no address for its database"))
                .collect(joining());
    }

    @ParameterizedTest
    @MethodSource("runners")
    void eachDistinctErrorIsShownOnce(String runner) {
        assertThat(rig.failing("./test.sh", run(runner)))
                .containsOnlyOnce("LookupError")
                .containsOnlyOnce("wanted 3 and got 4")
                .contains(name(0), name(120), "the same error as one above");
    }

    @ParameterizedTest
    @MethodSource("runners")
    void timestampsAndCaretColoursHideNoError(String runner) {
        String log = run(runner)
                .lines()
                .map(line -> "unit (3.12)\tRun tests\t2026-03-01T10:00:00.1234567Z ^[[31m" + line + "^[[0m\n")
                .collect(joining());
        assertThat(rig.failing("./test.sh", log))
                .containsOnlyOnce("LookupError")
                .containsOnlyOnce("wanted 3 and got 4")
                .containsOnlyOnce("unit (3.12)\tRun tests")
                .doesNotContain("^[");
    }

    @Test
    void noNotePointsToAnErrorThatIsHidden() {
        String log = IntStream.range(0, 600)
                .mapToObj(n -> runners().get(2).formatted(name(n), "Error: no value for " + name(n / 2)))
                .collect(joining());
        assertThat(rig.failing("./test.sh", log)).contains("more failures").doesNotContain("the same error");
    }

    @Test
    void theSameMessageAtAnotherPlaceIsAnotherError() {
        String failure = "____ test_%1$d ____\n" + "    step()\n".repeat(50)
                + ">       assert done\nE       assert False\n\nt.py:%1$d: AssertionError\n";
        assertThat(rig.failing("pytest", lines(6, failure)))
                .contains("t.py:1: A", "t.py:6: A")
                .doesNotContain("the same error");
    }

    @Test
    void errorsComeBeforeTheListOfNames() {
        String log = run(runners().getFirst()) + "=== short test summary info ===\n"
                + lines(200, "FAILED tests/test_shop.py::test_%d") + "=== 200 failed ===\n";
        assertThat(rig.failing("pytest", log))
                .contains("wanted 3 and got 4", "names of failed tests: 180", "200 failed");
    }

    @Test
    void aSanitizerKeepsItsStacksAndSummaryAndLosesItsLegend() {
        String used = lines(18, "    #%1$d 0x55a5a09f62%1$d in parse_%1$d /shop/parse.c:%1$d");
        String freed = lines(18, "    #%1$d 0x55a5a09f72%1$d in release_%1$d /shop/pool.c:%1$d");
        String log = lines(300, "record %d") + "==7==ERROR: AddressSanitizer: heap-use-after-free\n" + used
                + "\nfreed by thread T0 here:\n" + freed + "\nSUMMARY: AddressSanitizer: heap-use-after-free\n"
                + "Shadow bytes around the buggy address:\n" + lines(9, "  0x0c047fff7f%d0: fa fa[fd]fa 00 00")
                + "Shadow byte legend (one shadow byte represents 8 application bytes):\n"
                + "  Heap left redzone:       fa\n".repeat(9) + "==7==ABORTING\n";
        assertThat(rig.failing("./shop", log))
                .contains(used, freed, "SUMMARY: AddressSanitizer")
                .doesNotContain("redzone", "[fd]");
    }

    @Test
    void valgrindKeepsItsStacksAndSummary() {
        String report = "==7== Invalid read of size 1\n==7==    at 0x10920A: parse (a.c:6)\n"
                + lines(11, "==7==    by 0x1092%1$dA: step%1$d (a.c:%1$d)")
                + "==7==  Address 0x4a4a041 is 1 bytes inside a block of size 4 free'd\n==7==    at 0x484417B: free (a.c:2)\n";
        assertThat(rig.failing(
                        "./shop", report + "==7== \n" + lines(900, "record %d") + "==7== ERROR SUMMARY: 1 errors\n"))
                .contains(report, "ERROR SUMMARY");
    }

    @Test
    void aLaterErrorKeepsItsHelp() {
        String error = "error[E0308]: mismatched types\n --> a.rs:%1$d:5\n  |\n3 |     " + "call(argument); ".repeat(20)
                + "\n  |     ^ expected `String`, found `&str`\n  |\nhelp: try a conversion\n  |\n3 |     v%1$d.to_string()\n  |       ++++\n";
        assertThat(rig.failing("./build", lines(900, "step %d") + lines(9, error)))
                .contains("help: try a conversion\n  |\n3 |     v9.to_string()");
    }

    @Test
    void aFindingStaysWithItsFileAndAFileWithoutFindingsGoes() {
        String file = "\n/shop/file%d.js\n" + "  3:1  warning  'x' is never used  no-unused-vars\n".repeat(5);
        String log = lines(40, file) + "\n/shop/broken.js\n  9:1  error  Parsing error\n" + lines(40, file);
        assertThat(rig.failing("./lint", log))
                .contains("/shop/file1.js\n  3:1", "/shop/broken.js\n  9:1")
                .doesNotContain("file20.js");
    }

    @Test
    void reportsThatDifferOnlyInTheTestsOwnNameLeaveRoomForAnotherError() {
        String reports = Rig.records(60, n -> """
                --- FAIL: Test%1$s (0.00s)
                    a_test.go:20:
                        Error Trace: /src/a_test.go:20
                        Error:       Not equal:
                                     expected: %2$d
                                     actual  : 9
                        Test:        Test%1$s
                """.formatted(Rig.name(n), n == 50 ? 77 : 1));
        String shown = new Rig().alone().failing("go test ./...", reports + "FAIL\n");
        assertThat(shown).containsOnlyOnce("expected: 1\n").containsOnlyOnce("expected: 77\n");
    }

    @Test
    void theOnlyFindingOfARuleIsShownBesideManyOfAnother() {
        String findings = Rig.records(
                100,
                n -> "src/" + Rig.name(n) + ".py:3:1: "
                        + (n == 5
                                ? "F821 Undefined name `foo`\n"
                                : "F401 [*] `" + Rig.name(n) + "` imported but unused\n"));
        assertThat(new Rig().alone().failing("ruff check .", findings + "Found 100 errors.\n"))
                .contains("F821 Undefined name");
    }

    @Test
    void aValueWhoseSignFlipsOnceIsShown() {
        String steps = Rig.records(400, n -> "step " + n + " delta " + (n == 250 ? "-0.5" : "0.5") + "\n");
        assertThat(new Rig().alone().failing("python train.py", steps + "Error: diverged\n"))
                .contains("step 250 delta -0.5");
    }

    @Test
    void theLogOfAFailedRunIsCutAsAFailureThoughItsCommandSucceeds() {
        String prefix = "test\tRun\t2026-01-01T10:00:00.1234567Z ";
        String log = Rig.records(
                        900, n -> prefix + (n == 400 ? "error: no such basket\n" : "bundling " + Rig.name(n) + "\n"))
                + prefix + "##[error]Process completed with exit code 1.\n";
        assertThat(new Rig().alone().passing("gh run view 3 --log-failed", log)).contains("\nerror: no such basket\n");
    }
}
