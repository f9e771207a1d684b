package dev.kcp.architecture;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shows that each rule of the architecture can fail, on a small repository of kcp's shape. */
class BreachesTest {
    /** Each part's name serves for its artifact, its module and its package. */
    private static final Map<String, String> FOLDERS = Map.of(
            "api", "platform-api",
            "runtime", "platform-runtime",
            "library", "library",
            "one", "plugins/one",
            "two", "plugins/two",
            "testkit", "plugins/testkit");

    private static final Map<String, Function<Architecture, List<String>>> RULES = Map.of(
            "api", Architecture::apiNeedsOnlyTheJdkAndJSpecify,
            "runtime", Architecture::runtimeKnowsNoPlugin,
            "plugins", Architecture::noPluginReachesTheRuntimeOrAnotherPlugin);

    @TempDir
    Path root;

    @BeforeEach
    void layOutPartsThatNeedNothing() throws IOException {
        pom(root, "kcp", "");
        pom(root.resolve("plugins"), "plugins", dependency("api", "provided"));
        for (String name : FOLDERS.keySet()) {
            pom(folder(name), name, "");
            build(name, "", "");
        }
    }

    @ParameterizedTest(name = "{1} may not use {2}")
    @CsvSource({
        "api, api, library",
        "runtime, runtime, one",
        "plugins, one, runtime",
        "plugins, one, two",
        "plugins, one, testkit",
        "plugins, library, runtime"
    })
    void aForbiddenUseIsFoundInClassesDescriptorAndPom(String rule, String user, String used) throws Exception {
        build(user, "requires " + used + ";", used + ".Thing thing;");
        pom(folder(user), user, dependency(used, "compile"));

        assertThat(RULES.get(rule).apply(Architecture.of(root)))
                .allMatch(breach -> breach.startsWith(FOLDERS.get(user) + ": "))
                .satisfiesExactly(
                        breach -> assertThat(breach).contains(user + ".Thing.thing", used + ".Thing"),
                        breach -> assertThat(breach).endsWith("its module requires " + used),
                        breach -> assertThat(breach).endsWith("its pom depends on " + used));
    }

    @Test
    void aPluginMayHaveTheApiALibraryAndForItsTestsTheTestkitButNotTheRuntime() throws Exception {
        build("one", "requires api; requires library;", "api.Thing first; library.Thing second;");
        pom(folder("one"), "one", dependency("library", "compile") + dependency("testkit", "test"));
        pom(folder("two"), "two", dependency("runtime", "test"));

        assertThat(Architecture.of(root).noPluginReachesTheRuntimeOrAnotherPlugin())
                .containsExactly("plugins/two: its pom depends on runtime");
    }

    @Test
    void whatTheApiInheritsFromTheRootPomCounts() throws Exception {
        pom(
                root,
                "kcp",
                dependency("guava", "compile") + dependency("junit", "test") + dependency("jspecify", "compile"));

        assertThat(Architecture.of(root).apiNeedsOnlyTheJdkAndJSpecify())
                .containsExactly("platform-api: its pom depends on guava");
    }

    @Test
    void aCycleBetweenAPackageAndOneInsideItIsFound() throws Exception {
        Sources.compile(
                folder("two"),
                Map.of(
                        "Outer", "package two; public class Outer { two.deep.Inner inner; }",
                        "Inner", "package two.deep; public class Inner { void call() { new two.Outer(); } }"));

        assertThat(Architecture.of(root).noPackageCycles())
                .singleElement()
                .asString()
                .contains("plugins/two: Cycle detected", "two.deep");
    }

    private void build(String name, String requires, String members) throws IOException {
        String others = Stream.of(requires.split("requires |; ?"))
                .filter(FOLDERS::containsKey)
                .map(other -> folder(other).resolve("target/classes").toString())
                .collect(joining(":"));
        Sources.compile(
                folder(name),
                Map.of(
                        "module-info", "module %1$s { %2$s exports %1$s; }".formatted(name, requires),
                        "Thing", "package %s; public class Thing { int[] sizes; %s }".formatted(name, members)),
                others.isEmpty() ? new String[0] : new String[] {"--module-path", others});
    }

    private Path folder(String name) {
        return root.resolve(FOLDERS.get(name));
    }

    private static void pom(Path folder, String artifact, String dependencies) throws IOException {
        Files.writeString(
                Files.createDirectories(folder).resolve("pom.xml"),
                "<project><artifactId>%s</artifactId><dependencies>%s</dependencies></project>"
                        .formatted(artifact, dependencies));
    }

    private static String dependency(String artifact, String scope) {
        return "<dependency><artifactId>%s</artifactId><scope>%s</scope></dependency>".formatted(artifact, scope);
    }
}
