package dev.kcp.architecture;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.Dependency;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rules between kcp's parts. Each returns its breaches, in classes, module descriptors and poms alike. A part that
 * is neither the API, the runtime nor under {@code plugins/} is a library that plugins may pack, as two of those there are.
 */
record Architecture(List<Part> parts) {
    private static final String API = "platform-api";
    private static final String RUNTIME = "platform-runtime";
    private static final List<String> LIBRARIES = List.of("plugins/folders", "plugins/settings", "plugins/support");

    /** Any part may have these for its tests: the testkit, and the agent that reads the sample transcripts. */
    private static final List<String> FOR_TESTS = List.of("plugins/testkit", "plugins/claude-code");

    /** Finds the parts by listing folders, so that a new one cannot be overlooked. */
    static Architecture of(Path root) throws Exception {
        var parts = new ArrayList<Part>();
        for (Path parent : List.of(root, root.resolve("plugins"))) {
            try (Stream<Path> folders = Files.list(parent)) {
                for (Path folder : folders.sorted().toList()) {
                    if (Files.exists(folder.resolve("pom.xml"))
                            && !folder.equals(root.resolve("plugins"))
                            && !folder.equals(root.resolve("distribution"))) {
                        parts.add(Part.read(root, folder));
                    }
                }
            }
        }
        return new Architecture(parts);
    }

    List<String> apiNeedsOnlyTheJdkAndJSpecify() {
        Part api = named(API);
        Predicate<String> allowed = name -> name.startsWith("java.") || name.startsWith("org.jspecify");
        return breaches(
                api,
                type -> !allowed.test(type) && !api.classes().contain(type),
                allowed.negate(),
                dependency ->
                        !dependency.onlyForTests() && !dependency.artifact().equals("jspecify"));
    }

    /** Nor the libraries of plugins. */
    List<String> runtimeKnowsNoPlugin() {
        return reaching(named(RUNTIME), other -> !other.folder().equals(API));
    }

    List<String> noPluginReachesTheRuntimeOrAnotherPlugin() {
        return parts.stream()
                .filter(part -> !part.folder().equals(API) && !part.folder().equals(RUNTIME))
                .flatMap(part -> reaching(
                        part,
                        other -> other.folder().equals(RUNTIME)
                                || (other.folder().startsWith("plugins/") && !LIBRARIES.contains(other.folder())))
                        .stream())
                .toList();
    }

    List<String> noPackageCycles() {
        return parts.stream()
                .flatMap(part -> slices()
                        .matching("(**)")
                        .should()
                        .beFreeOfCycles()
                        .evaluate(part.classes())
                        .getFailureReport()
                        .getDetails()
                        .stream()
                        .map(cycle -> part.folder() + ": " + cycle))
                .toList();
    }

    private List<String> reaching(Part part, Predicate<Part> forbidden) {
        return parts.stream()
                .filter(other -> !other.folder().equals(part.folder()) && forbidden.test(other))
                .flatMap(other -> breaches(
                        part,
                        other.classes()::contain,
                        name -> other.module()
                                .filter(module -> module.name().equals(name))
                                .isPresent(),
                        dependency -> dependency.artifact().equals(other.artifact())
                                && !(dependency.onlyForTests() && FOR_TESTS.contains(other.folder())))
                        .stream())
                .toList();
    }

    private static List<String> breaches(
            Part part, Predicate<String> badType, Predicate<String> badModule, Predicate<Part.Dependency> badArtifact) {
        return Stream.of(
                        part.classes().stream()
                                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                                .filter(use -> !use.getTargetClass()
                                                .getBaseComponentType()
                                                .isPrimitive()
                                        && badType.test(use.getTargetClass()
                                                .getBaseComponentType()
                                                .getName()))
                                .map(Dependency::getDescription),
                        part.requires().stream().filter(badModule).map(name -> "its module requires " + name),
                        part.dependencies().stream()
                                .filter(badArtifact)
                                .map(dependency -> "its pom depends on " + dependency.artifact()))
                .flatMap(found -> found)
                .map(breach -> part.folder() + ": " + breach)
                .toList();
    }

    Part named(String folder) {
        return parts.stream()
                .filter(part -> part.folder().equals(folder))
                .findFirst()
                .orElseThrow();
    }
}
