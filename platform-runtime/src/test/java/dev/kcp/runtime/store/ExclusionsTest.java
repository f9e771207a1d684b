package dev.kcp.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.runtime.store.project.Checkouts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExclusionsTest {
    @TempDir
    Path home;

    private Stores stores;
    private Exclusions exclusions;

    @BeforeEach
    void open() throws IOException {
        Files.writeString(Files.createDirectories(home.resolve("clients/acme")).resolve("plan.md"), "x");
        Files.writeString(
                Files.createDirectories(home.resolve("clients/acme-public")).resolve("plan.md"), "x");
        Files.createSymbolicLink(
                Files.createDirectories(home.resolve("shop")).resolve("link"), home.resolve("clients/acme"));
        stores = new Stores(home.resolve("data"), InstantSource.system(), _ -> {});
        exclusions = new Exclusions(
                List.of("~/clients/acme/"), new Checkouts(stores, home, () -> List.of(".claude/worktrees")), home);
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cd ~/clients/acme && cat plan.md",
                "cd ../clients; cd acme; make",
                "(cd \"$HOME/clients\" && ls acme)",
                "pushd ${HOME}/clients/ac'me' >/dev/null",
                "git -C ../clients/acme log",
                "make --directory=../clients/acme",
                "cat link/plan.md",
                "cat link/gone.md",
                "cat ~/clients/{acme,beta}/plan.md",
                "for c in beta acme; do cat ~/clients/$c/plan.md; done",
                "find ~/clients -name plan.md -exec cat {} +",
                "docker run -v ~/clients/acme:/d alpine",
                "PYTHONPATH=.:~/clients/acme python3 a.py",
                "curl file://$HOME/clients/acme/plan.md",
                "grep -rn -A 3 x link",
                "ls link",
                "python3 - <<E\nopen('link/plan.md')\nE",
                "echo x >link/a",
                "cat ~/clients/*/plan.md",
                "wc -l <../clients/acme/plan.md",
                "D=~/clients; cat $D/acme/plan.md",
                "bash -c 'cd ../clients && cat acme/plan.md'",
                "python3 -c \"print(open('../clients/acme/plan.md').read())\""
            })
    void aCommandThatReachesIntoTheFolderIsCovered(String command) {
        assertThat(covers("Bash", "command", command, "")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "make acme",
                "cat ../clients/acme-public/plan.md",
                "ls ~/clients",
                "grep -rn link src",
                "git commit -m 'Mend the link'",
                "./run --kind link",
                "echo link",
                "find . -name link",
                "echo 'unclosed"
            })
    void oneThatDoesNotIsNot(String command) {
        assertThat(covers("Bash", "command", command, "acme: done\nlink:\n")).isFalse();
    }

    @Test
    void soAreAReadASearchThatQuotesItAndASessionThatCameByALink() {
        assertThat(covers("Read", "file_path", home + "/shop/link/plan.md", "")).isTrue();
        assertThat(covers("Grep", "path", home + "/clients/acme", "")).isTrue();
        assertThat(covers("Bash", "command", "cd ~/clients && grep -rn x .", "./acme/plan.md:1:x\n"))
                .isTrue();
        assertThat(exclusions.coverFolder(home.resolve("shop/link"))).isTrue();
        assertThat(exclusions.coverFolder(home.resolve("shop"))).isFalse();
    }

    @Test
    void anEntryMayItselfBeALink() {
        assertThat(new Exclusions(
                                List.of("shop/link"),
                                new Checkouts(stores, home, () -> List.of(".claude/worktrees")),
                                home)
                        .coverFolder(home.resolve("clients/acme/src")))
                .isTrue();
    }

    @Test
    void aLongScriptIsRead() {
        assertThat(covers("Bash", "command", "echo \"" + "a \\\"b\\\" ".repeat(50_000) + "\"; cat link/plan.md", ""))
                .isTrue();
    }

    @Test
    void aCallIsReadByItsKindAndSubjectWhateverItsArgumentsAreCalled() {
        Path shop = home.resolve("shop");
        String file = home.resolve("shop/link/pay.md").toString();

        assertThat(exclusions.coverCall(call(ToolCall.Kind.SHELL, "cat link/pay.md"), shop, ""))
                .isTrue();
        assertThat(exclusions.coverCall(call(ToolCall.Kind.READ, "link/pay.md"), shop, ""))
                .isTrue();
        assertThat(exclusions.coverCall(call(ToolCall.Kind.EDIT, file), shop, ""))
                .isTrue();
        assertThat(exclusions.coverCall(call(ToolCall.Kind.MCP, file), shop, ""))
                .isTrue();
        assertThat(exclusions.coverCall(call(ToolCall.Kind.SEARCH, "link"), shop, ""))
                .isFalse();
    }

    private static ToolCall call(ToolCall.Kind kind, String subject) {
        return new ToolCall("", "toy", Map.of("what", subject), kind, subject);
    }

    private boolean covers(String tool, String argument, String value, String result) {
        return exclusions.coverCall(new ToolCall("", tool, Map.of(argument, value)), home.resolve("shop"), result);
    }
}
