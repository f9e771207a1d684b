package dev.kcp.runtime.server.author;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.Plugin;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.App;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The Maven project of a new plugin. It holds its own copy of kcp's jars, so that it builds wherever it is taken, and
 * whatever becomes of the kcp that wrote it.
 */
public record Scaffold(String name) {
    private static final int MAX_NAME_LENGTH = 40;

    /** Each file of the project, and the resource that it is made from. */
    private static final Map<String, String> FILES = Map.of(
            "pom.xml", "pom.xml.template",
            "README.md", "README.md.template",
            ".gitignore", "gitignore.template",
            "src/main/java/team/@CLASS@.java", "Plugin.java.template",
            "src/main/resources/META-INF/services/dev.kcp.api.Plugin", "services.template",
            "src/test/java/team/@CLASS@Test.java", "PluginTest.java.template");

    /** Refuses a name that would not do as an id, a folder, a section of the config and the start of a class's name. */
    public Scaffold {
        if (name.length() > MAX_NAME_LENGTH || !name.matches("[a-z][a-z0-9]*(-[a-z0-9]+)*")) {
            throw new BadInputException(
                    "'" + Text.oneLine(name, 60) + "' cannot name a plugin; use up to " + MAX_NAME_LENGTH
                            + " lower-case letters, digits and single hyphens, a letter first, as in team-rules");
        }
    }

    /** Writes the project into a new folder below {@code parent}, all or nothing, and returns that folder. */
    public Path write(App app, Path parent) throws IOException {
        Path project = parent.resolve(name);
        try {
            Files.createDirectory(project);
        } catch (FileAlreadyExistsException _) {
            throw new BadInputException(
                    project + " exists already; choose another name, or run this in another folder");
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot create " + project + " (" + Text.cause(e) + "); run this in another folder");
        }
        try {
            fill(project, app.root().resolve("sdk"));
            return project;
        } catch (IOException e) {
            PrivateFiles.delete(project);
            throw e;
        }
    }

    private void fill(Path project, Path sdk) throws IOException {
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Path path = project.resolve(filledIn(file.getKey()));
            Files.createDirectories(requireNonNull(path.getParent()));
            try (InputStream template = requireNonNull(Scaffold.class.getResourceAsStream(file.getValue()))) {
                Files.writeString(path, filledIn(new String(template.readAllBytes(), UTF_8)));
            }
        }
        Path copies = Files.createDirectory(project.resolve("sdk"));
        try (Stream<Path> jars = Files.list(sdk)) {
            for (Path jar : jars.toList()) {
                Files.copy(jar, copies.resolve(sdk.relativize(jar)));
            }
        }
    }

    private String filledIn(String template) {
        String className = Stream.of(name.replaceFirst("-plugin$", "").split("-", -1))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(joining("", "", "Plugin"));
        return template.replace("@NAME@", name).replace("@CLASS@", className).replace("@API@", Plugin.API_VERSION);
    }
}
