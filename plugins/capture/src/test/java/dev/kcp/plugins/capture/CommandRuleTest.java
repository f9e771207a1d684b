package dev.kcp.plugins.capture;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandRuleTest {
    @ParameterizedTest
    @CsvSource({
        "git push:*, git push, true", "git push:*, git push --force, true", "git push:*, git pushy, false",
                "git push *, git push, true",
        "ls*, lsof, true", "git * main, git push origin main, true", "git * main, git push origin dev, false",
                "rm x, rm x y, false",
        "npm run deploy:*, npm run deploy:prod, true", "rm -rf /:*, rm -rf /tmp, true", "'', anything, true"
    })
    void matchesAsClaudeCodeDoes(String rule, String command, boolean covered) {
        assertThat(CommandRule.covers(rule, command)).isEqualTo(covered);
    }
}
