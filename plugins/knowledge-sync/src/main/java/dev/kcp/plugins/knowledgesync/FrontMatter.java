package dev.kcp.plugins.knowledgesync;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * The YAML at the top of a note. Values stay as they are written, so that {@code 007} and {@code no} are found as such.
 *
 * @param end where the body begins
 * @param problem why it could not be read; empty if it could
 */
record FrontMatter(List<Property> properties, int end, String problem) {
    /** One value. A list gives several of one name, and a nested key is named {@code outer.inner}. */
    record Property(String name, String value, int line) {}

    private static final Pattern OPENING = Pattern.compile("\\s*+---[ \\t]*+(?=\\n)");
    private static final Pattern CLOSING = Pattern.compile("\\n(?:---|\\.\\.\\.)[ \\t]*+(?:\\n|\\z)");
    /** At the start of a value, the mark of a masked secret would open a list. */
    private static final Pattern MARK = Pattern.compile("(?<!\\[)\\[(masked|forgotten)]");

    private static final int MAX_VALUES = 1_000;
    private static final int MAX_VALUE_LENGTH = 1_000;
    private static final int MAX_DEPTH = 4;

    static FrontMatter of(String text) {
        Matcher opening = OPENING.matcher(text);
        Matcher closing = CLOSING.matcher(text);
        if (!opening.lookingAt() || !closing.find(opening.end())) {
            return new FrontMatter(List.of(), 0, "");
        }
        try {
            // The opening line is parsed too, so that YAML counts lines as the file does.
            if (!(new Yaml()
                            .compose(new StringReader(MARK.matcher(text.substring(0, closing.start()))
                                    .replaceAll("($1)")))
                    instanceof MappingNode keys)) {
                return new FrontMatter(List.of(), 0, "");
            }
            var properties = new ArrayList<Property>();
            collect("", keys, 0, properties);
            return new FrontMatter(properties, closing.end(), "");
        } catch (YAMLException e) {
            String where = e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                    ? " at line " + (marked.getProblemMark().getLine() + 1)
                    : "";
            return new FrontMatter(
                    List.of(), closing.end(), "indexed without its properties, which are not valid YAML" + where);
        }
    }

    Stream<String> values(String... names) {
        return properties.stream()
                .filter(property -> List.of(names).contains(property.name()))
                .map(Property::value);
    }

    private static void collect(String name, Node node, int depth, List<Property> into) {
        if (depth > MAX_DEPTH || into.size() >= MAX_VALUES) {
            return;
        }
        switch (node) {
            case ScalarNode scalar
            when !scalar.getTag().equals(Tag.NULL)
                    && !scalar.getValue().isBlank()
                    && scalar.getValue().length() <= MAX_VALUE_LENGTH ->
                into.add(new Property(
                        name, scalar.getValue().strip(), scalar.getStartMark().getLine() + 1));
            case SequenceNode list -> list.getValue().forEach(item -> collect(name, item, depth + 1, into));
            case MappingNode map ->
                map.getValue().forEach(entry -> {
                    if (entry.getKeyNode() instanceof ScalarNode key) {
                        collect(
                                (name.isEmpty() ? "" : name + ".")
                                        + key.getValue().toLowerCase(Locale.ROOT),
                                entry.getValueNode(),
                                depth + 1,
                                into);
                    }
                });
            default -> {}
        }
    }
}
