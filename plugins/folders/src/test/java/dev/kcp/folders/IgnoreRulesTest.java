package dev.kcp.folders;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IgnoreRulesTest {
    @TempDir
    Path home;

    private final Map<String, String> environment = new HashMap<>();

    @BeforeEach
    void aRepositoryWithThreeFilesAndAnIgnoreFileForEach() throws IOException {
        environment.putAll(Map.of("HOME", home.toString(), "GIT_CONFIG_SYSTEM", home + "/system"));
        write("work/shop/.git/HEAD", "ref: refs/heads/team/x\n");
        for (String name : List.of("a", "b", "c")) {
            write("work/shop/" + name, "text");
            write("no-" + name, name);
        }
    }

    @Test
    void theGlobalFileIsInTheConfigFolderByDefaultAndHoldsOnlyInARepository() throws IOException {
        write(".config/git/ignore", "a");
        write("xdg/git/ignore", "b");
        write("plain/a", "text");

        assertThat(names("work/shop")).containsExactly("b", "c");
        assertThat(names("plain")).containsExactly("a");
        environment.put("XDG_CONFIG_HOME", home + "/xdg");
        assertThat(names("work/shop")).containsExactly("a", "c");
        write(".gitconfig", "[core]\nexcludesFile =\n");
        assertThat(names("work/shop")).containsExactly("a", "b", "c");
    }

    @Test
    void theLastConfigThatNamesTheGlobalFileWins() throws IOException {
        write("system", "[core]\nexcludesFile = ~/no-a");
        assertThat(names("work/shop")).containsExactly("b", "c");
        write(".config/git/config", "[Core] excludesfile = \"~/no-b\" ; mine");
        assertThat(names("work/shop")).containsExactly("a", "c");
        write(".gitconfig", "[user]\r\nname = Günther\r\n[core]\r\n\texcludesFile = ~/no-c\r\n");
        assertThat(names("work/shop")).containsExactly("a", "b");
        environment.put("GIT_CONFIG_GLOBAL", "/dev/null");
        assertThat(names("work/shop")).containsExactly("b", "c");
        write("work/shop/.git/config", "[core]\nexcludesFile = ../../no-b");
        assertThat(names("work/shop")).containsExactly("a", "c");
    }

    @Test
    void anIncludeCountsWhereItStandsAndIfItsConditionHolds() throws IOException {
        write("dot/one", "[include]\npath = two\npath = one");
        write("dot/two", "[core]\nexcludesFile = ~/no-b");
        write("work/shop/.git/config", "[remote \"origin\"]\nurl = https://example.com/team/shop.git");
        for (String condition : List.of(
                "gitdir:~/work/",
                "gitdir:./work/shop/",
                "gitdir/i:SHOP/.git",
                "onbranch:team/",
                "hasconfig:remote.*.url:https://example.com/**")) {
            write(".gitconfig", "[core]\nexcludesFile = ~/no-a\n[includeIf \"" + condition + "\"]\npath = dot/one");
            assertThat(names("work/shop")).as(condition).containsExactly("a", "c");
        }
        write(
                ".gitconfig",
                "[include]\npath = dot/two\n[core]\nexcludesFile = ~/no-a\n[includeIf \"gitdir:~/play/\"]\npath = dot/two");
        assertThat(names("work/shop")).containsExactly("b", "c");
    }

    @Test
    void aNearerRuleWinsAndLetterCaseCountsUnlessTheConfigSaysOtherwise() throws IOException {
        write(".config/git/ignore", "a\nb\nC");
        write("work/shop/.git/info/exclude", "!a\n!b");
        write("work/shop/.gitignore", "# für mich\nb");

        assertThat(names("work/shop")).containsExactly("a", "c");
        write("work/shop/.git/config", "[core]\nignorecase");
        assertThat(names("work/shop")).containsExactly("a");
    }

    @Test
    void aWorktreeSharesItsRepositorysRulesAndASubmoduleHasItsOwn() throws IOException {
        write("work/shop/.git/info/exclude", "a");
        write("work/shop/.git/worktrees/fix/commondir", "../..\n");
        write("fix/.git", "gitdir: " + home + "/work/shop/.git/worktrees/fix\n");
        write("work/shop/.git/modules/lib/info/exclude", "/b");
        write("work/shop/lib/.git", "gitdir: ../.git/modules/lib\n");
        for (String name : List.of("fix/a", "fix/b", "work/shop/lib/a", "work/shop/lib/b")) {
            write(name, "text");
        }

        assertThat(names("fix")).containsExactly("b");
        assertThat(names("work")).containsExactly("shop/b", "shop/c", "shop/lib/a");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        Files.writeString(home.resolve(name), text, ISO_8859_1);
    }

    private List<String> names(String folder) throws IOException {
        return Walk.of(home.resolve(folder), new Glob(""), environment).files().stream()
                .map(Walk.File::name)
                .toList();
    }
}
