package dev.kcp.plugins.transcriptindex.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReplacementTest {
    private static final String CHANGES = """
            /src/new.c
            /* A line that looks like a path */
            int fresh;
            /src/old.c
            @@ -1 +1 @@
            -int before;
            +int after;""";

    @Test
    void eachFileOfAPatchToolHasItsOwnTextOrDiff() {
        assertThat(of(CHANGES, "/src/new.c"))
                .containsExactly(new Replacement("", "/* A line that looks like a path */\nint fresh;"));
        assertThat(of(CHANGES, "/src/old.c")).containsExactly(new Replacement("int before;", "int after;"));
        assertThat(of(CHANGES, "/src/other.c")).isEmpty();
    }

    @Test
    void aPatchIsReadAlsoInsideAShellLine() {
        String line = "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: /src/new.c\n+int fresh;\n*** End Patch";

        assertThat(of(line, "/src/new.c")).containsExactly(new Replacement("", "int fresh;"));
    }

    private static List<Replacement> of(String arguments, String file) {
        return Replacement.ofPatchTool(arguments, file::equals, Set.of("/src/new.c", "/src/old.c")::contains, "");
    }
}
