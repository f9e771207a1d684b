package dev.kcp.manifests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReachTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "rm x",
                "a | b && rm x",
                "(cd d; rm x)",
                "if a; then rm x; fi",
                "for f in 1; do rm x; done",
                "A=1 sudo -u me timeout 5 rm x",
                "\"r\"m 'x'",
                "echo \"$(rm x)\"",
                "echo `rm x`",
                "A=${B:-$(rm x)}",
                "diff <(rm x) y",
                "bash -o pipefail -lc 'a; rm x'",
                "eval \"rm x\"",
                "find . -exec rm x \\;",
                "ls | xargs -n 1 rm x",
                "cat <<E\nit's $(rm x)\nE",
                "f() { rm x; }; f",
                "for f in $(rm x); do :; done"
            })
    void findsACommandWhereverItWouldRun(String line) {
        assertThat(Reach.of(line).invocations()).contains(List.of("rm", "x"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo rm x",
                "echo '$(rm x)'",
                "a # rm x",
                "cat <<'E'\n$(rm x)\nE",
                "cat <<E\nrm x\nE",
                "git commit -m \"a; rm x\""
            })
    void takesNoTextForACommand(String line) {
        assertThat(Reach.of(line).invocations()).doesNotContain(List.of("rm", "x"));
    }

    @Test
    void saysWhenItCouldNotReadToTheEnd() {
        assertThat(Reach.of("$(".repeat(Reach.MAX_DEPTH - 1) + "a" + ")".repeat(Reach.MAX_DEPTH - 1))
                        .whole())
                .isTrue();
        assertThat(Reach.of("$(".repeat(Reach.MAX_DEPTH) + "a" + ")".repeat(Reach.MAX_DEPTH))
                        .whole())
                .isFalse();
        assertThat(Reach.of("nice ".repeat(Reach.MAX_DEPTH) + "a").whole()).isFalse();
    }
}
