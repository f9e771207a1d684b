package dev.kcp.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A copy of the build, to install or to delete. Making the start-up caches is most of an install's time, so a copy only
 * notes where it would have made them.
 */
public record AppCopy(Path root) {
    private static final String MAKE_NO_CACHES = """
            #!/bin/sh
            cd -P "${0%/*}/.." && mkdir -p cache && pwd >cache/made-in
            """;

    /** With its own JDK and libraries, for a test that takes them away. It starts without caches, and so more slowly. */
    public static AppCopy whole(Sandbox box, String version) throws Exception {
        return copy(box, version, "jdk", "lib", "native");
    }

    /** Runs on the build's JDK, libraries and caches. */
    public static AppCopy thin(Sandbox box, String version) throws Exception {
        AppCopy copy = copy(box, version);
        String script = Files.readString(copy.launcher());
        assertThat(script).containsOnlyOnce("\napp=$PWD\n").containsOnlyOnce("-Dkcp.app=$app");
        Files.writeString(
                copy.launcher(),
                script.replace(
                                "\napp=$PWD\n",
                                "\ncopy=$PWD app="
                                        + Text.shellWord(
                                                Sandbox.APP.toRealPath().toString()) + "\n")
                        .replace("-Dkcp.app=$app", "-Dkcp.app=$copy"));
        return copy;
    }

    public Path launcher() {
        return root.resolve("bin/kcp");
    }

    private static AppCopy copy(Sandbox box, String version, String... more) throws Exception {
        Path root = Files.createDirectory(box.root.resolve("kcp " + version));
        var words = new ArrayList<>(List.of("-R"));
        Stream.concat(Stream.of("bin", "libexec", "plugins", "BUILD"), Stream.of(more))
                .forEach(name -> words.add(Sandbox.APP.resolve(name).toString()));
        words.add(root.toString());
        box.run(Path.of("cp"), words.toArray(String[]::new)).ok();
        Files.writeString(root.resolve("VERSION"), version);
        Files.writeString(root.resolve("libexec/make-caches"), MAKE_NO_CACHES);
        return new AppCopy(root);
    }
}
