package dev.kcp.architecture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A string constant of a class, or a line of a resource.
 *
 * @param file from the root of the module's classes
 */
record Literal(String file, String text) {
    /** All of a module's, without those of the libraries that it packs. */
    static List<Literal> in(Path classes) throws IOException {
        var found = new ArrayList<Literal>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                String name = classes.relativize(file).toString();
                if (!name.endsWith(".jar")) {
                    byte[] bytes = Files.readAllBytes(file);
                    (name.endsWith(".class") ? constants(bytes) : new String(bytes, UTF_8).lines())
                            .distinct()
                            .forEach(text -> found.add(new Literal(name, text)));
                }
            }
        }
        return found;
    }

    boolean isInClass() {
        return file.endsWith(".class");
    }

    /** An annotation's strings lie among the class's identifiers, and are told from those by a space or a dash. */
    private static Stream<String> constants(byte[] classFile) {
        var texts = Stream.<String>builder();
        for (PoolEntry entry : ClassFile.of().parse(classFile).constantPool()) {
            if (entry instanceof StringEntry constant) {
                texts.add(constant.stringValue());
            } else if (entry instanceof Utf8Entry text && text.stringValue().matches("(?s).*[ -].*")) {
                texts.add(text.stringValue());
            }
        }
        return texts.build();
    }
}
