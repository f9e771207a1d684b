package dev.kcp.plugins.gemini.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ToolResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellResultTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Output: (empty)~Process Group PGID: 7                                         | SUCCEEDED   | 0
            Output: a~Exit Code: 2~Background PIDs: 8, 9~Process Group PGID: 7            | FAILED      | 2
            Output: (empty)~Signal: 9~Process Group PGID: 7                               | FAILED      | 137
            Output: Exit Code: 1~Exit Code: 3~more~Process Group PGID: 7                  | SUCCEEDED   | 0
            Command: a~Output: b~Exit Code: 0~Signal: (none)~Background PIDs: (none)      | SUCCEEDED   | 0
            Command: a~Output: b~Exit Code: 1~Signal: (none)~Background PIDs: (none)      | FAILED      | 1
            Command was cancelled by user before it could complete.                       | INTERRUPTED |
            The build printed two errors.                                                 | SUCCEEDED   |
            Command moved to background (PID: 7). Output hidden.                          | BACKGROUND  |
            """)
    void theLinesAfterTheOutputSayHowItEnded(String text, ToolResult.Status status, Integer exitCode) {
        ShellResult result = ShellResult.parse(text.replace('~', '\n'), "");

        assertThat(result.status()).isEqualTo(status);
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }

    @Test
    void outputThatEndsLikeThoseLinesIsStillOutput() {
        assertThat(ShellResult.parse("Output: log\nExit Code: 1\nProcess Group PGID: 7", "log\nExit Code: 1"))
                .isEqualTo(new ShellResult(ToolResult.Status.SUCCEEDED, 0, "log\nExit Code: 1"));
    }
}
