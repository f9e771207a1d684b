package dev.kcp.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.Result;
import dev.kcp.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Needs {@code mvn} on the PATH. Maven finds its settings and repository by the account's home, and not by {@code HOME}. */
@Tag("e2e")
class NewPluginIT {
    @RegisterExtension
    final Sandbox author = new Sandbox();

    @RegisterExtension
    final Sandbox teammate = new Sandbox();

    @Test
    void aNewProjectBuildsWhereItsKcpIsGoneAndItsStageWorks() throws Exception {
        author.kcp("install").ok();
        String installed = author.kcpHome().resolve("bin/kcp").toString();
        run(author, installed, "plugins", "new", "team-rules").ok();
        run(author, installed, "uninstall").ok();
        Path project = Files.move(author.project.resolve("team-rules"), teammate.project.resolve("a copy"));

        assertThat(build(project)).containsPattern("Tests run: \\d+, Failures: 0, Errors: 0, Skipped: 0").doesNotContain("WARNING] Some problems");
        assertThat(install()).contains("team-rules is running");
        assertThat(teammate.shown("./job.sh", "DEBUG connecting\ndone\n")).startsWith("done\n[kcp: ");

        // The second version uses a library that kcp itself has too, and does not lend.
        edit(project.resolve("pom.xml"), "(?s)(jackson-databind.*?)<scope>test</scope>", "$1");
        edit(
                project.resolve("src/main/java/team/TeamRulesPlugin.java"),
                "Outcome.replace\\(rest\\)",
                "Outcome.replace(new com.fasterxml.jackson.databind.ObjectMapper().valueToTree(rest).toString())");
        build(project, "-DskipTests");
        install();
        assertThat(teammate.shown("./job.sh", "DEBUG connecting\ndone\n")).startsWith("\"done\\n\"\n[kcp: ");
    }

    private String build(Path project, String... options) throws Exception {
        teammate.environment.put("JAVA_HOME", System.getProperty("java.home"));
        Stream<String> command = Stream.of("mvn", "--batch-mode", "--file", project.toString(), "package");
        return run(teammate, Stream.concat(command, Stream.of(options)).toArray(String[]::new)).ok();
    }

    private String install() throws Exception {
        return teammate.kcp("plugins", "install", "a copy/target/team-rules.jar").ok();
    }

    private static void edit(Path file, String pattern, String replacement) throws Exception {
        Files.writeString(file, Files.readString(file).replaceFirst(pattern, replacement));
    }

    private static Result run(Sandbox box, String... command) throws Exception {
        return box.run(new byte[0], List.of(command));
    }
}
