package dev.kcp.plugins.outputfilter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.plugins.outputfilter.text.LineClassifier;
import dev.kcp.plugins.outputfilter.text.LineKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineClassifierTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "[ERROR] Basket.java:12",
                "src/a.c:3:1: error: x",
                "error[E0308]: mismatched types",
                "npm ERR! code 1",
                "E   assert 1 == 2",
                "Traceback (most recent call last):",
                "ModuleNotFoundError: No module named 'x'",
                "java.lang.IllegalStateException",
                "FAIL src/a.test.js",
                "  ● Test suite failed to run",
                "--- FAIL: TestAdd",
                "[INFO] BUILD FAILURE",
                "Tests run: 4, Failures: 1, Errors: 0",
                "2 failed, 10 passed",
                "make: *** [all] Error 2",
                "sh: x: command not found",
                "a.ts(3,1): error TS2304",
                "not ok 3 - adds",
                "panic: nil map",
                "KeyError: 1",
                "2026-03-01T10:00:00.1234567Z E   assert 1 == 2",
                "SEVERE: Servlet threw",
                " ! [rejected] main -> main",
                "x.sh: line 9: FOO: unbound variable",
                "  12:5  error  'x' is not defined  no-undef"
            })
    void seesAnError(String line) {
        assertThat(LineClassifier.kindOf(line)).isEqualTo(LineKind.ERROR);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Tests run: 4, Failures: 0, Errors: 0",
                "10 passed; 0 failed",
                "   Compiling thiserror v1.0",
                "Downloading error_prone_core.jar",
                "src/error.rs",
                "run --fail-fast",
                "no errors found",
                "Running ParseErrorTest",
                "lint\tFAIL on errors\t2026-03-01T10:00:00.1234567Z all is well",
                "a"
            })
    void seesNoneInNamesAndZeroCounts(String line) {
        assertThat(LineClassifier.kindOf(line)).isEqualTo(LineKind.PLAIN);
    }
}
