package dev.kcp.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/**
 * A project with noisy builds. {@code ./build.sh N} exits with N, and prints more than the client reads.
 * {@code ./check.sh} succeeds, and prints what the client would show whole.
 */
final class Builds {
    static final String SUCCESS = Payloads.build(4_999) + "BUILD SUCCESS\n";
    static final String FAILURE = Payloads.build(4_989) + Payloads.ERROR + "\n" + Payloads.build(10);
    static final String CHECK = Payloads.build(700) + "BUILD SUCCESS";

    private Builds() {}

    static void writeInto(Sandbox box) throws IOException {
        Path sources = Files.createDirectory(box.project.resolve("src"));
        Map<String, String> files = Map.of("a", "one\n", "b", "two\n", "0", SUCCESS, "1", FAILURE, "check", CHECK);
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(sources.resolve(file.getKey()), file.getValue());
        }
        // On a busy machine, a command that ends at once may be over before kcp has opened its output.
        script(box, "build.sh", "cat src/$(($1 != 0)); [ $1 = 0 ] || sleep 0.3; exit $1");
        script(box, "check.sh", "cat src/check");
        script(box, "background.sh", "sleep 2; cat \"$TMPDIR\"/claude-*/*/*/tasks/*.output | grep -c compiling");
    }

    static void script(Sandbox box, String name, String body) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(box.project.resolve(name), "#!/bin/sh\n" + body + "\n"),
                PosixFilePermissions.fromString("rwx------"));
    }

    static void assertFailedShort(Played.Received result, int exitCode) {
        assertThat(result.isError()).isTrue();
        assertThat(result.text())
                .startsWith("Exit code " + exitCode + "\n")
                .contains(Payloads.ERROR)
                .containsOnlyOnce("kcp show")
                .hasSizeLessThan(1_000);
    }

    static void assertCutOnce(String success) {
        assertThat(success)
                .contains("BUILD SUCCESS")
                .containsOnlyOnce("kcp show")
                .hasSizeLessThan(600);
    }
}
