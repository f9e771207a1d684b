package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Guards what can be checked of macOS without one. Its {@code /bin/sh} is bash 3.2, zsh or dash, and its tools are BSD's. */
class ScriptsIT {
    private static final Path CHECKOUT = Sandbox.APP.resolve("../../..").normalize();

    private static final Pattern AFTER_BASH_3 = Pattern.compile("""
            \\b(mapfile|readarray|coproc|BASHPID|EPOCH(SECONDS|REALTIME)|globstar|lastpipe)\\b
            | \\b(declare|local|typeset)\\s+-[Agnlu] | \\bwait\\s+-[nfp] | \\[\\s+-v\\s | \\bread\\s[^;|]*-[Ni]\\b
            | \\$\\{\\w+(,|\\^|@[A-Za-z]|\\[-\\d) | \\|& | &>> | ;;?& | \\s\\{\\w+}[<>]
            """, Pattern.COMMENTS);

    /** A process's environment may be read from {@code /proc}: the one script that does so asks {@code ps} where there is none. */
    private static final Pattern ONLY_GNU = Pattern.compile("""
            \\b(readlink\\s+-[fem]|sed\\s+-[irz]|grep\\s+-\\w*P|stat\\s+-c|date\\s+-d|head\\s+-[nc]\\s*-|xargs\\s+-[rd]|cp\\s+-\\w*[Tu])
            | \\b(cp|mv|rm|ln|mkdir|mktemp|sed|sort|cut|tr|wc|head|tail|chmod|xargs)\\s+--\\w
            | \\b(realpath|timeout|flock|nproc|tac|md5sum)\\s | \\s-printf\\s | /proc/(?!\\S*environ) | \\b(sed|grep)\\s[^|]*\\\\[|+?]
            """, Pattern.COMMENTS);

    @RegisterExtension
    final Sandbox box = new Sandbox();

    static List<Path> scripts() throws IOException {
        try (Stream<Path> files = Files.walk(CHECKOUT.resolve("distribution/src/main/app"));
                Stream<Path> tools = Files.list(CHECKOUT.resolve("distribution/tools"));
                Stream<Path> build = Files.list(CHECKOUT.resolve("distribution"))) {
            Stream<Path> others = Stream.of(
                            "Makefile",
                            "manifests/write-index",
                            "plugins/support/src/main/resources/dev/kcp/support/supervise.bash")
                    .map(CHECKOUT::resolve);
            return Stream.concat(
                            Stream.concat(files, Stream.concat(tools, build))
                                    .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file)),
                            others)
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void aScriptUsesNothingThatMacosLacks(Path script) throws IOException {
        assertPortable(script);
    }

    @Tag("e2e")
    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash --posix -O compat32", "zsh --emulate sh", "zsh"})
    void theLauncherRunsThroughALinkUnder(String shell) throws Exception {
        Path link = Files.createSymbolicLink(box.project.resolve("my kcp"), box.project.relativize(Sandbox.LAUNCHER));
        Result result = box.run(
                new byte[0],
                Stream.concat(
                                Stream.of(shell.split(" ", -1)),
                                Stream.of("./" + link.getFileName(), "execute", "echo 'a  *'; pwd"))
                        .toList());
        assertThat(result.ok()).startsWith("a  *\n" + box.project + "\n");
        assertThat(result.err()).isEmpty();
    }

    private static void assertPortable(Path script) throws IOException {
        assertThat(Files.readAllLines(script))
                .filteredOn(line -> !line.strip().startsWith("#"))
                .isNotEmpty()
                .noneMatch(AFTER_BASH_3.asPredicate())
                .noneMatch(ONLY_GNU.asPredicate());
    }
}
