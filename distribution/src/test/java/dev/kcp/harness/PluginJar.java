package dev.kcp.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles a real plugin jar against the built API, as a third party would. */
public final class PluginJar {
    private static final String IMPORTS = "import module dev.kcp.api; import java.util.*; import java.time.*;";

    private final String body;
    private final Map<String, String> attributes = new HashMap<>();
    private final Map<String, String> sources = new HashMap<>();
    private String greeting = "";
    private boolean modular;

    private PluginJar(String body) {
        this.body = body;
    }

    /** A plugin whose class has these members, and a field {@code context}. */
    public static PluginJar of(String body) {
        return new PluginJar(body);
    }

    /** A plugin with one stage for output, which gets {@code output}. */
    public static PluginJar stage(String name, int order, String statements) {
        return of(
                "public List<Stage<?>> stages() { return List.of(new Stage<>(\"%s\", ToolOutput.class, %d, output -> { %s })); }"
                        .formatted(name, order, statements));
    }

    public PluginJar with(String attribute, String value) {
        attributes.put(attribute, value);
        return this;
    }

    /** Gives it a private library, whose {@code greet.Greeting.text()} returns this text. */
    public PluginJar library(String text) {
        greeting = text;
        return this;
    }

    /** Adds a class to the package {@code sample}. */
    public PluginJar source(String name, String declaration) {
        sources.put(name + ".java", "package sample; " + declaration);
        return this;
    }

    public PluginJar modular(String requires) {
        modular = true;
        sources.put(
                "module-info.java",
                "module sample { requires dev.kcp.api; " + requires
                        + " provides dev.kcp.api.Plugin with sample.Sample; }");
        return this;
    }

    /**
     * Builds a plugin in pf4j's form with pf4j's own annotation processor, and zips it as pf4j's guide does.
     *
     * @param project has the sources and {@code plugin.properties}
     */
    public static Path pf4jZip(Sandbox sandbox, Path project) throws IOException {
        Path content = Files.createDirectory(
                Files.createTempDirectory(sandbox.root, "zip").resolve("content"));
        Files.copy(project.resolve("plugin.properties"), content.resolve("plugin.properties"));
        var arguments = new ArrayList<>(
                List.of("-proc:full", "-d", content.resolve("classes").toString(), "-cp"));
        try (Stream<Path> jars = Files.list(Sandbox.APP.resolve("lib"));
                Stream<Path> files = Files.list(project)) {
            arguments.add(jars.map(Path::toString).collect(Collectors.joining(":")));
            files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(arguments::add);
        }
        run("javac", arguments.toArray(String[]::new));
        Path zip = content.resolveSibling("plugin.zip");
        run("jar", "--create", "--no-manifest", "--file", zip.toString(), "-C", content.toString(), ".");
        return zip;
    }

    /** Builds the jar and copies it into the plugins folder. */
    public Path dropInto(Sandbox sandbox, String fileName) throws IOException {
        return Files.copy(
                build(sandbox),
                Files.createDirectories(sandbox.kcpHome().resolve("plugins")).resolve(fileName),
                StandardCopyOption.REPLACE_EXISTING);
    }

    public Path build(Sandbox sandbox) throws IOException {
        Path work = Files.createTempDirectory(sandbox.root, "jar");
        Path classes = Files.createDirectories(work.resolve("classes"));
        Path libraries = Files.createDirectories(classes.resolve("lib"));
        if (!greeting.isEmpty()) {
            compile(
                    work.resolve("greet"),
                    Map.of(
                            "Greeting.java",
                            "package greet; public class Greeting { public static String text() { return \"" + greeting
                                    + "\"; } }"),
                    List.of());
            run(
                    "jar",
                    "--create",
                    "--file",
                    libraries.resolve("greet-1.0.jar").toString(),
                    "-C",
                    work.resolve("greet").toString(),
                    ".");
        }
        sources.put(
                "Sample.java",
                "package sample; " + IMPORTS + " public class Sample implements Plugin { PluginContext context; "
                        + (body.contains("void start")
                                ? ""
                                : "public void start(PluginContext given) { context = given; } ")
                        + body + " }");
        compile(
                classes,
                sources,
                List.of(
                        "--module-path",
                        Sandbox.APP.resolve("lib") + ":" + libraries,
                        "--add-modules",
                        "dev.kcp.api" + (greeting.isEmpty() ? "" : ",greet")));
        if (!modular) {
            Files.writeString(
                    Files.createDirectories(classes.resolve("META-INF/services"))
                            .resolve("dev.kcp.api.Plugin"),
                    "sample.Sample\n");
        }
        Path manifest = Files.write(
                work.resolve("manifest"),
                attributes.entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + entry.getValue())
                        .toList());
        run(
                "jar",
                "--create",
                "--file",
                work.resolve("plugin.jar").toString(),
                "--manifest",
                manifest.toString(),
                "-C",
                classes.toString(),
                ".");
        return work.resolve("plugin.jar");
    }

    private static void compile(Path classes, Map<String, String> files, List<String> options) throws IOException {
        var arguments = new ArrayList<>(options);
        arguments.addAll(List.of("-proc:none", "-d", classes.toString()));
        for (Map.Entry<String, String> file : files.entrySet()) {
            arguments.add(Files.writeString(classes.resolveSibling(file.getKey()), file.getValue())
                    .toString());
        }
        run("javac", arguments.toArray(String[]::new));
    }

    private static void run(String tool, String... arguments) {
        var messages = new StringWriter();
        int status = ToolProvider.findFirst(tool)
                .orElseThrow()
                .run(new PrintWriter(messages), new PrintWriter(messages), arguments);
        assertThat(status).as("%s said: %s", tool, messages).isZero();
    }
}
