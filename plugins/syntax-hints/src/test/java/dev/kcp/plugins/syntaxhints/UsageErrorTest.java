package dev.kcp.plugins.syntaxhints;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.manifests.ShellLine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageErrorTest {
    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            ls --colour=auto          ¦ 2 ¦ ls: unrecognized option '--colour=auto'                   ¦ ls --colour
            ls -laz                   ¦ 2 ¦ ls: invalid option -- 'z'                                 ¦ ls -z
            sed -r x                  ¦ 1 ¦ sed: illegal option -- r                                  ¦ sed -r
            find . -nmae x            ¦ 1 ¦ find: unknown predicate `-nmae'                           ¦ find -nmae
            git status --porcelian    ¦ 1 ¦ error: unknown option `porcelian'                         ¦ git --porcelian
            git stauts                ¦ 1 ¦ git: 'stauts' is not a git command. See 'git --help'.     ¦ git stauts
            tool repo lst             ¦ 1 ¦ Error: unknown command "lst" for "tool repo"              ¦ tool lst
            tool -x                   ¦ 1 ¦ Error: unknown shorthand flag: 'x' in -x                  ¦ tool -x
            tool -quite               ¦ 2 ¦ flag provided but not defined: -quite                     ¦ tool -quite
            cargo build --relase      ¦ 1 ¦ error: unexpected argument '--relase' found               ¦ cargo --relase
            cargo biuld               ¦ 1 ¦ error: no such command: `biuld`                           ¦ cargo biuld
            tool biuld                ¦ 2 ¦ error: unrecognized subcommand 'biuld'                    ¦ tool biuld
            python3 t.py shp web      ¦ 2 ¦ t.py: error: argument c: invalid choice: 'shp' (choose from 'ship', 'web') ¦ t.py shp
            tool --forse              ¦ 2 ¦ Unknown option: '--forse'                                 ¦ tool --forse
            tool shp                  ¦ 2 ¦ Unmatched argument at index 0: 'shp'                      ¦ tool shp
            curl --silnt x            ¦ 2 ¦ curl: option --silnt: is unknown                          ¦ curl --silnt
            ps --sotr pid             ¦ 1 ¦ error: unknown gnu long option                            ¦ ps --sotr
            cd a && tool --qiet | head ¦ 0 ¦ tool: unknown option --qiet                              ¦ tool --qiet
            make all -j4              ¦ 2 ¦ cc: error: unrecognized command-line option '-Wfoo'       ¦
            ls --color=maybe          ¦ 2 ¦ ls: invalid argument 'maybe' for '--color'                ¦
            tool --x                  ¦ 0 ¦ unknown option --x                                        ¦
            grep -rn invalid . | head ¦ 0 ¦ a.c:3: invalid option -- 'n'                              ¦
            make -j2                  ¦ 2 ¦ ls: invalid option -- 'j'                                 ¦
            ls -l . && cp -l a b      ¦ 1 ¦ cp: illegal option -- l                                   ¦ cp -l
            docker run img ls --colour ¦ 2 ¦ ls: unrecognized option '--colour'                       ¦ ls --colour
            kubectl exec p -- ls -j   ¦ 2 ¦ ls: invalid option -- 'j'                                 ¦ ls -j
            python3 -m pytest --lff   ¦ 4 ¦ __main__.py: error: unrecognized arguments: --lff         ¦ pytest --lff
            npm run build -- --forse  ¦ 1 ¦ error: unknown option '--forse'                           ¦
            java -jar a-1.jar --verbos ¦ 2 ¦ Unknown option: '--verbos'                               ¦
            java --verbos -jar a.jar  ¦ 1 ¦ Unrecognized option: --verbos                             ¦ java --verbos
            find . -type z            ¦ 1 ¦ find: Unknown argument to -type: z                        ¦
            pytest -x                 ¦ 1 ¦ E   ValueError: unknown option -x                         ¦
            go test ./...             ¦ 1 ¦ main_test.go:12: unknown command "test" for "app"         ¦
            which tool && tool tool   ¦ 127 ¦ bash: line 1: tool: command not found                   ¦
            """)
    void findsTheWordThatAProgramRefused(String typed, int exitCode, String output, String expected) {
        var result = new ToolResult(
                exitCode == 0 ? ToolResult.Status.SUCCEEDED : ToolResult.Status.FAILED,
                exitCode,
                output,
                Duration.ZERO,
                null);
        var run = new ShellRun(new Session("s", null, Path.of("/"), null), typed, ShellLine.parse(typed), result);
        assertThat(UsageError.in(run).map(found -> found.command().program() + " " + found.word()))
                .isEqualTo(Optional.ofNullable(expected));
    }
}
