package dev.kcp.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.AppCopy;
import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The real Claude Code checks the plugin as install writes it, and reads the mod's source as it would to load it. */
@Tag("e2e")
class PluginValidationIT {
    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void theClientFindsNoFaultInTheMarketplaceThePluginOrItsMod() throws Exception {
        box.run(AppCopy.thin(box, "1.0.0").launcher(), "install").ok();
        String client = System.getenv("CLAUDE_BIN");
        assertThat(client).as("CLAUDE_BIN, which 'make test-e2e' sets").isNotBlank();
        Path scenario = Files.writeString(box.root.resolve("scenario.json"), """
{"prompt": "Go.", "steps": [{"say": "Done."}]}""");
        Path marketplace = box.kcpHome().resolve("claude");
        String validate = Stream.of(marketplace, marketplace.resolve("kcp"))
                .map(folder -> "'" + client + "' plugin validate '" + folder + "' >>validated.txt 2>&1")
                .collect(joining(" && "));

        // The client gets a home without kcp, so that the session which follows starts nothing.
        Result driven = box.run(
                Path.of("env"),
                "CLAUDE_BIN=" + client,
                Path.of("src/test/tools/drive-claude").toAbsolutePath().toString(),
                scenario.toString(),
                "--home",
                box.root.resolve("other home").toString(),
                "--project",
                box.project.toString(),
                "--before",
                validate);

        String said = Files.readString(box.project.resolve("validated.txt"));
        assertThat(driven.exitCode()).as("%s%s", said, driven.err()).isZero();
        assertThat(said).contains("Validation passed", "register.ts", "session.append");
    }
}
