package dev.kcp.architecture;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads the signature of compiled classes: what is public or protected in the packages that their module exports. */
final class Signatures {
    private Signatures() {}

    /** Takes the names of the interfaces that only kcp implements. */
    static Signature of(Path classes, Set<String> onlyKcpImplements) throws IOException, ClassNotFoundException {
        Optional<ModuleDescriptor> module = Part.moduleIn(classes);
        var types = new TreeMap<String, SortedSet<String>>();
        try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, Signatures.class.getClassLoader());
                Stream<Path> files = Files.walk(classes)) {
            for (String file : files.map(path -> classes.relativize(path).toString())
                    .filter(name -> name.endsWith(".class") && !name.endsWith("-info.class"))
                    .toList()) {
                Class<?> type =
                        loader.loadClass(file.replaceFirst("\\.class$", "").replace('/', '.'));
                if (isVisible(type) && module.map(own -> exports(own, type)).orElse(true)) {
                    types.put(
                            type.getCanonicalName(), lines(type, onlyKcpImplements.contains(type.getCanonicalName())));
                }
            }
        }
        return new Signature(types);
    }

    private static SortedSet<String> lines(Class<?> type, boolean onlyKcpImplements) {
        var lines = new TreeSet<String>();
        lines.add("(" + kind(type) + variables(type.getTypeParameters()) + ")");
        boolean extensible = type.isInterface()
                || Stream.of(type.getDeclaredConstructors()).anyMatch(made -> isVisible(made.getModifiers()));
        if (extensible && !Modifier.isFinal(type.getModifiers()) && !type.isSealed() && !onlyKcpImplements) {
            lines.add(Signature.OPEN);
        }
        if (!Modifier.isAbstract(type.getModifiers()) && extensible) {
            lines.add("(not abstract)");
        }
        if (type.isSealed() && !type.isEnum()) {
            // A switch over them has no default.
            lines.add("(permits " + names(type.getPermittedSubclasses()) + ")");
        }
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> !parent.equals(Object.class) && !parent.equals(Record.class))
                .forEach(parent -> lines.add("(is a " + name(parent) + ")"));
        members(type).forEach(member -> lines.add(describe(member)));
        return lines;
    }

    /** With those that it inherits, but from the JDK only the abstract ones. */
    private static Stream<Member> members(Class<?> type) {
        Stream<Member> all = Stream.<Member[]>of(
                        type.getDeclaredConstructors(),
                        type.getDeclaredFields(),
                        type.getFields(),
                        type.getDeclaredMethods(),
                        type.getMethods())
                .flatMap(Stream::of);
        return all.filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                .filter(member -> !member.getDeclaringClass().getName().startsWith("java.")
                        || (Modifier.isAbstract(member.getModifiers()) && !type.isAnnotation()))
                .filter(member -> !Set.of("equals", "hashCode", "toString").contains(member.getName()));
    }

    private static String describe(Member member) {
        int modifiers = member.getModifiers();
        String prefix = (isAbstract(member) ? Signature.ABSTRACT : "")
                + (Modifier.isProtected(modifiers) ? "protected " : "")
                + (Modifier.isStatic(modifiers) ? "static " : "")
                + (Modifier.isFinal(modifiers) ? "final " : "");
        if (member instanceof Field field) {
            return prefix + field.getName() + ": " + name(field.getGenericType());
        }
        var code = (Executable) member;
        String parameters = names(code.getGenericParameterTypes());
        return prefix
                + (code instanceof Method ? code.getName() : "new")
                + variables(code.getTypeParameters())
                + "(" + (code.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")"
                + (code instanceof Method method ? ": " + name(method.getGenericReturnType()) : "")
                + (code.getExceptionTypes().length == 0 ? "" : " throws " + names(code.getGenericExceptionTypes()));
    }

    /** An annotation's element with a default asks nothing of its users. */
    private static boolean isAbstract(Member member) {
        return member instanceof Method method
                && Modifier.isAbstract(method.getModifiers())
                && method.getDefaultValue() == null;
    }

    private static String kind(Class<?> type) {
        if (type.isInterface()) {
            return type.isAnnotation() ? "annotation" : "interface";
        }
        return type.isEnum() ? "enum" : type.isRecord() ? "record" : "class";
    }

    private static String variables(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Stream.of(variables)
                        .map(variable -> variable.getName()
                                + (variable.getBounds()[0].equals(Object.class)
                                        ? ""
                                        : " extends " + names(variable.getBounds())))
                        .collect(joining(", ", "<", ">"));
    }

    private static String names(Type[] types) {
        return Stream.of(types).map(Signatures::name).collect(joining(", "));
    }

    private static String name(Type type) {
        return type.getTypeName()
                .replaceAll("\\bjava\\.(lang|util)\\.(?=[A-Z])", "")
                .replace('$', '.');
    }

    private static boolean exports(ModuleDescriptor module, Class<?> type) {
        return module.exports().stream()
                .anyMatch(export -> !export.isQualified() && export.source().equals(type.getPackageName()));
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
