package dev.kcp.architecture;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/**
 * The rules inside the runtime. Each returns its breaches.
 *
 * @param root the package that holds the areas
 */
record RuntimeRules(String root, JavaClasses classes, List<Literal> literals) {
    /** Each may use those after it. The thin clients must start fast, so they use only the last. */
    private static final List<String> AREAS =
            List.of("server", "pipeline", "plugin", "search", "store", "client", "base");

    List<String> areasDependOnlyDownwards() {
        return uses((from, to) -> !mayUse(areaOf(from), areaOf(to)));
    }

    /** A class in the root package, such as the entry, counts as the server's. */
    List<String> everyClassIsInAnArea() {
        return classes.stream()
                .filter(type -> !AREAS.contains(areaOf(type)))
                .map(JavaClass::getName)
                .toList();
    }

    List<String> onlyTheDaemonKnowsTheCompositionRoot() {
        String daemon = root + ".server.daemon";
        return uses((from, to) -> to.getName().equals(daemon + ".Platform")
                && !from.getPackageName().equals(daemon));
    }

    /** Such as {@code client/HookClient.class: hook_event_name}, each with what the word is and the string that has it. */
    Map<String, String> mentionsOf(List<Word> words) {
        var found = new TreeMap<String, String>();
        for (Literal literal : literals) {
            words.stream()
                    .filter(word -> word.isIn(literal))
                    .forEach(word -> found.putIfAbsent(
                            literal.file().replace(root.replace('.', '/') + "/", "") + ": " + word.text(),
                            word.meaning() + ", in \"" + literal.text() + "\""));
        }
        return found;
    }

    private static boolean mayUse(String from, String to) {
        return to.equals("client")
                ? from.equals("client") || from.equals("server")
                : AREAS.indexOf(from) <= AREAS.indexOf(to);
    }

    private List<String> uses(BiPredicate<JavaClass, JavaClass> forbidden) {
        return classes.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> {
                    JavaClass target = use.getTargetClass().getBaseComponentType();
                    return classes.contain(target.getName()) && forbidden.test(use.getOriginClass(), target);
                })
                .map(Dependency::getDescription)
                .sorted()
                .toList();
    }

    private String areaOf(JavaClass type) {
        return type.getPackageName().startsWith(root + ".")
                ? type.getPackageName().substring(root.length() + 1).split("\\.", 2)[0]
                : "server";
    }
}
