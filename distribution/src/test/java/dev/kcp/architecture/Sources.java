package dev.kcp.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;

/** Builds made-up modules, to show that a check can fail. */
final class Sources {
    private Sources() {}

    /** Compiles sources, by the names of their files, into the folder's {@code target/classes}. */
    static void compile(Path folder, Map<String, String> files, String... options) throws IOException {
        Path classes = Files.createDirectories(folder.resolve("target/classes"));
        var arguments = new ArrayList<>(List.of("-proc:none", "-d", classes.toString()));
        arguments.addAll(List.of(options));
        for (Map.Entry<String, String> file : files.entrySet()) {
            arguments.add(Files.writeString(folder.resolve(file.getKey() + ".java"), file.getValue())
                    .toString());
        }
        var messages = new StringWriter();
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(new PrintWriter(messages), new PrintWriter(messages), arguments.toArray(String[]::new));
        assertThat(status).as("javac said: %s", messages).isZero();
    }
}
