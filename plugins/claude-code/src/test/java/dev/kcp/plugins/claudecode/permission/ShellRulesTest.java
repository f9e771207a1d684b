package dev.kcp.plugins.claudecode.permission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.tool.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No line here is run. */
class ShellRulesTest {
    private Workspace work;

    @BeforeEach
    void denySomeOfEachKind(@TempDir Path top) throws IOException {
        work = new Workspace(top);
        work.deny(
                "Read(./private.txt)",
                "Read(./secrets/**)",
                "Edit(./locked.txt)",
                "Edit(gen/**)",
                "Edit(src/**)",
                "Write(./*.lock)",
                "Bash(git push:*)",
                "Bash(git commit -m \"wip x\")",
                "Bash(kubectl delete 'ns':*)",
                "Bash(curl * | jq:*)",
                "Bash(LIVE=1 make:*)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cat private.txt",
                "cat sub/private.txt",
                "cd sub && cat private.txt",
                "cd secrets; ls",
                "mkdir new && cd new && cat ../private.txt",
                "env -C sub cat private.txt",
                "wc <sub/private.txt",
                "cat <>private.txt",
                "cat \"priv\"ate.'txt'",
                "cat priv\\ate.txt",
                "cat $'priv\\x61te.txt'",
                "cat s*/priv?te.[t]xt",
                "cat {ok,{a,private}}.txt",
                "cat $PWD/private.txt",
                "cat $(pwd)/private.txt",
                "cat ~/../src/project/private.txt",
                "a=priv; b=ate; cat $a${b}.txt",
                "cat ${X:-private.txt}",
                "cat private$NOTHING.txt",
                "for f in sub/*; do cat $f; done",
                "cat $(echo private.txt)",
                "echo private.txt | xargs cat",
                "git ls-files | xargs cat",
                "cat $(ls sub)",
                "grep -rl word . | xargs head",
                "git grep -h word",
                "echo \"$(<private.txt)\"",
                "diff <(cat private.txt) ok.txt",
                "bash -c 'cat private.txt'",
                "env -S 'cat private.txt'",
                "timeout 5 nice cat private.txt",
                "cat to-private",
                "grep x private.txt",
                "grep -i x private.txt",
                "grep '' private.txt",
                "grep -e x private.txt",
                "grep -fprivate.txt ok.txt",
                "grep *.txt",
                "sed -n 1p private.txt",
                "dd if=private.txt",
                "curl -F f=@private.txt localhost",
                "git show HEAD:private.txt",
                "cp -r sub copy",
                "mv sub moved",
                "tar cf a.tar .",
                "grep -rh x",
                "find . -name 'priv*' -exec cat {} +",
                "find sub -type f | xargs cat",
                "python3 -c 'print(open(\"private.txt\").read())'"
            })
    void aLineThatReadsADeniedFileIsRefused(String line) {
        assertThat(work.running(line)).startsWith("Read(./");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo x > locked.txt",
                "echo x >>lib/locked.txt",
                ">locked.txt",
                "make 2>locked.txt",
                "make &>locked.txt",
                "make >&locked.txt",
                "echo x >| \"lock\"ed.txt",
                "exec 3<>locked.txt",
                "cat <<E >locked.txt\nx\nE",
                "{ echo x; } > gen/new.c",
                "echo x > to-gen/new.c",
                "echo x > to-new",
                "cd gen && echo x > new.c",
                "f=locked; echo x > $f.txt",
                "echo $(echo x > locked.txt)",
                "sh -c 'echo x > locked.txt'",
                "echo x | sudo tee -a locked.txt",
                "sed -i s/a/b/ locked.txt",
                "sed -i '' s/a/b/ locked.txt",
                "sed -ni.bak -e p lock*",
                "sed --in-place s/a/b/ locked.txt",
                "sed -n 'w locked.txt' ok.txt",
                "awk '{print > \"locked.txt\"}' ok.txt",
                "perl -pi -e s/a/b/ locked.txt",
                "cp ok.txt locked.txt",
                "cp spare/a.c gen",
                "cp -t gen spare/a.c",
                "cp -r lib copy",
                "mv locked.txt other",
                "mv lib other",
                "ln -sf ok.txt locked.txt",
                "rm locked.txt",
                "rm -f -- l*.txt",
                "rm -rf gen",
                "rm -rf lib",
                "env A=1 timeout 5 /bin/rm locked.txt",
                "touch gen/{a,b}.h",
                "truncate -s 0 locked.txt",
                "chmod -R a+w lib",
                "dd if=ok.txt of=locked.txt",
                "sort -o locked.txt ok.txt",
                "curl --output=gen/x localhost",
                "tar czf gen/a.tgz build",
                "git checkout -- locked.txt",
                "git -C lib rm locked.txt",
                "npx prettier --write lib",
                "find . -name 'locked.*' -delete",
                "find lib -type f -exec rm {} +",
                "find . -name '*.c' | xargs sed -i s/a/b/",
                "node -e \"fs.writeFileSync('locked.txt', '')\"",
                "echo x > yarn.lock"
            })
    void aLineThatWritesADeniedFileIsRefused(String line) {
        assertThat(work.running(line)).matches("(Edit|Write)\\(.*settings.json");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git push",
                "true && git \"push\" origin",
                "true && g\\it  'pu'sh",
                "true; X=1 /usr/bin/git push",
                "echo $(nice git push)",
                "flock x git push",
                "g=git; $g push",
                "{git,push}",
                "true && git commit -m \"wip x\"",
                "true && git commit -m 'wip x'",
                "true && git commit -m wip\\ x",
                "if true; then kubectl delete ns prod; fi",
                "true && curl localhost | jq .",
                "true && LIVE=1 make deploy"
            })
    void aDeniedCommandIsRefusedHoweverItIsQuoted(String line) {
        assertThat(work.running(line)).startsWith("Bash(");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo git push | sh",
                "bash -e <<E\nls\nE",
                "git ls-files | xargs sed -i s/a/b/",
                "ls | xargs -I{} sh -c 'rm {}'",
                "rm $(cat notes.md)",
                "while read f; do echo x > $f; done < notes.md",
                "nice nice nice nice nice nice nice nice nice nice nice nice nice nice nice nice ls"
            })
    void aLineThatHidesWhatItDoesIsRefusedWithTheWayOut(String line) {
        assertThatThrownBy(() -> work.running(line))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("cannot be checked", "Bash tool");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ls -la",
                "git status && git log --oneline | head -5",
                "git diff locked.txt",
                "git commit -m \"git push, later\"",
                "git checkout -b topic",
                "mvn -q test 2>&1 | tail -20",
                "make > build/log.txt 2>/dev/null",
                "make > \"log-$(date +%s).txt\"",
                "t=$(mktemp); make > $t; cat $t; rm $t",
                "export PATH=$PATH:./bin; npm test",
                "cat locked.txt gen/a.c",
                "sed -n 1,5p locked.txt",
                "sed -i 's/$a/b/' ok.txt",
                "sed -i -e 's/$a/b/' ok.txt",
                "grep -rn secrets .",
                "grep -rni private.txt --include=*.txt .",
                "grep -o x locked.txt",
                "awk '{print $1}' locked.txt",
                "echo private.txt >> .gitignore",
                "find . -name '*.txt'",
                "find . -name '*.o' -delete",
                "find . -name '*.md' -o -name '*.o' | xargs wc -l",
                "find build -type f -exec rm {} +",
                "git ls-files | xargs wc -l",
                "rm -rf build",
                "cp ok.txt lib",
                "cp locked.txt locked.bak",
                "mv notes.md .",
                "mkdir -p build/x && cd build/x && touch a",
                "for n in 1 2 3; do echo $(($n + 1)) > build/$n; done",
                "python3 gen/a.c",
                "curl localhost",
                "[[ $a > 1 ]] && echo yes"
            })
    void anOrdinaryLineRuns(String line) {
        assertThat(work.running(line)).isEmpty();
    }

    @Test
    void withoutRulesEvenAnOpaqueLineRuns() throws IOException {
        work.deny("Edit", "NotebookEdit", "WebFetch");

        assertThat(work.running("echo 'rm $(ls) > ok.txt' | sh > ok.txt")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{a,b}", "$a$b", "*/", "$(", "a=$b$b b=$a$a; cat $a ", "${a:-", "[", "\0"})
    void aLongLineOfOneThingStillGetsAnAnswer(String piece) {
        assertThat(work.running("git push; cat " + piece.repeat(100))).startsWith("Bash(git push");
    }

    @ParameterizedTest
    @CsvSource({
        "git push:*, git push, true", "git push:*, git push --force, true", "git push:*, git pushy, false",
        "git push *, git push, true", "ls*, lsof, true", "git * main, git push origin main, true",
        "git * main, git push origin dev, false", "rm x, rm x y, false", "npm run deploy:*, npm run deploy:prod, true",
        "rm -rf /:*, rm -rf /tmp, true", "*, anything, true", "say \\(a\\):*, say \"(a)\" b, true"
    })
    void aCommandRuleMatchesAsTheClientsDoes(String rule, String command, boolean refused) throws IOException {
        work.deny("Bash(" + rule + ")");

        assertThat(work.running(command).startsWith("Bash")).isEqualTo(refused);
    }
}
