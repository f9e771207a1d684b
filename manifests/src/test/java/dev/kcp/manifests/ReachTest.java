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

    @Test
    void tellsRedirectedFilesFromDescriptors() {
        Reach reach = Reach.of("a <in >out 2>>log 2>&1 >&- >&both; b <>rw; echo $(c &>inner)");

        assertThat(reach.inputs()).containsExactly("in", "rw");
        assertThat(reach.outputs()).containsExactly("out", "log", "both", "rw", "inner");
    }

    @Test
    void givesEachWrapperOnlyItsOwnWords() {
        assertThat(Reach.of("timeout 5 xargs -a list rm -f").programs())
                .containsExactly(
                        List.of("timeout", "5"), List.of("xargs", "-a", "list"), List.of("rm", "-f", Reach.FROM_INPUT));
    }

    @Test
    void takesTheListOfALoopForAssignments() {
        assertThat(Reach.of("A=1; if b; then for f in x y; do export C=$f; done; fi")
                        .assignments())
                .containsExactly("A=1", "f=x", "f=y", "C=$f");
    }
}
