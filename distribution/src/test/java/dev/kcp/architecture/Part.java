package dev.kcp.architecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Document;
import org.w3c.dom.Node;

/**
 * One Maven module, as it was built.
 *
 * @param folder from the root of the repository
 * @param dependencies those of its pom and of the poms above it
 */
record Part(
        String folder,
        String artifact,
        List<Dependency> dependencies,
        Optional<ModuleDescriptor> module,
        JavaClasses classes) {
    record Dependency(String artifact, boolean onlyForTests) {}

    static Part read(Path root, Path folder) throws Exception {
        Path classes = classesOf(folder);
        XPath xpath = XPathFactory.newInstance().newXPath();
        var dependencies = new ArrayList<Dependency>();
        for (Path above = folder; above.startsWith(root); above = above.getParent()) {
            for (Node node : xpath.evaluateExpression(
                    "(/project | /project/profiles/profile)/dependencies/dependency", pom(above), XPathNodes.class)) {
                dependencies.add(new Dependency(
                        xpath.evaluate("artifactId", node),
                        xpath.evaluate("scope", node).equals("test")));
            }
        }
        return new Part(
                root.relativize(folder).toString(),
                xpath.evaluate("/project/artifactId", pom(folder)),
                dependencies,
                moduleIn(classes),
                // The jars under lib/ are other people's.
                new ClassFileImporter()
                        .withImportOption(location -> !location.isJar())
                        .importPath(classes));
    }

    static Path classesOf(Path folder) throws IOException {
        Path classes = folder.resolve("target/classes");
        if (!Files.isDirectory(classes)) {
            throw new IOException(folder + " has not been built; list it in its parent's pom, and run make test");
        }
        return classes;
    }

    static Optional<ModuleDescriptor> moduleIn(Path classes) throws IOException {
        Path file = classes.resolve("module-info.class");
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.of(ModuleDescriptor.read(in));
        }
    }

    /** The names of the classes that its module provides for a service. */
    List<String> providers(Class<?> service) {
        return module.stream()
                .flatMap(descriptor -> descriptor.provides().stream())
                .filter(provides -> provides.service().equals(service.getName()))
                .flatMap(provides -> provides.providers().stream())
                .toList();
    }

    List<String> requires() {
        return module.stream()
                .flatMap(descriptor -> descriptor.requires().stream())
                .map(ModuleDescriptor.Requires::name)
                .toList();
    }

    private static Document pom(Path folder) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("pom.xml").toFile());
    }
}
