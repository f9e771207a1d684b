package dev.kcp.plugins.claudecode.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A JSON document that is edited as text, so that all but the edited place stays byte for byte as the user wrote it.
 * Taking out what was put in gives back the text from before.
 */
record JsonText(String text) {
    /**
     * A member of an object, or an item of an array.
     *
     * @param key its name; for an item, its JSON
     */
    private record Child(String key, int start, int valueStart, int end) {}

    /** An object or an array, from its opening to its closing bracket. */
    private record Container(int open, int close, List<Child> children) {
        /** Of two members with one name, JSON readers take the last. */
        Optional<Child> member(String name) {
            return children.reversed().stream()
                    .filter(child -> child.key().equals(name))
                    .findFirst();
        }
    }

    /** Parses the bytes, since Jackson then skips a byte-order mark, as the client does. */
    JsonNode tree() throws IOException {
        return Jackson.MAPPER.readTree(text.getBytes(UTF_8));
    }

    /** Sets a member of the object at {@code place}. */
    JsonText put(JsonPointer place, String name, JsonNode value) throws IOException {
        Container object = find(place);
        Optional<Child> old = object.member(name);
        return old.isPresent()
                ? splice(old.get().valueStart(), old.get().end(), value.toString())
                : append(object, TextNode.valueOf(name) + ": " + value);
    }

    /**
     * Makes the container at {@code place}, and the objects around it, where they are missing.
     *
     * @param empty an empty object or array
     * @throws IOException if a value of another type is there
     */
    JsonText with(JsonPointer place, JsonNode empty) throws IOException {
        JsonNode present = tree().at(place);
        if (present.isMissingNode()) {
            return with(place.head(), Jackson.MAPPER.createObjectNode())
                    .put(place.head(), place.last().getMatchingProperty(), empty);
        }
        if (present.getNodeType() != empty.getNodeType()) {
            throw new IOException(place + " is not a JSON " + (empty.isArray() ? "array" : "object"));
        }
        return this;
    }

    /** Adds an item to the array at {@code place}. */
    JsonText add(JsonPointer place, JsonNode item) throws IOException {
        return append(find(place), item.toString());
    }

    /**
     * Removes a member by its name, or an item by its JSON, if it is there.
     *
     * @param emptied what to leave between the brackets if nothing else does
     */
    JsonText remove(JsonPointer place, String key, String emptied) throws IOException {
        Container container = find(place);
        List<Child> children = container.children();
        int at = children.stream().map(Child::key).toList().lastIndexOf(key);
        if (at < 0) {
            return this;
        }
        if (children.size() == 1) {
            return splice(container.open() + 1, container.close(), emptied);
        }
        return at == 0
                ? splice(children.get(0).start(), children.get(1).start(), "")
                : splice(children.get(at - 1).end(), children.get(at).end(), "");
    }

    /** The text between the brackets of the container at {@code place}. */
    String inside(JsonPointer place) throws IOException {
        Container container = find(place);
        return text.substring(container.open() + 1, container.close());
    }

    private JsonText append(Container container, String child) {
        if (container.children().isEmpty()) {
            String newline = text.contains("\r\n") ? "\r\n" : "\n";
            String indent = text.substring(text.lastIndexOf('\n', container.open()) + 1, container.open())
                    .replaceFirst("(?s)[^ \t].*", "");
            return splice(
                    container.open() + 1,
                    container.close(),
                    newline + indent + (indent.contains("\t") ? "\t" : "  ") + child + newline + indent);
        }
        Child last = container.children().getLast();
        String before = text.substring(0, last.start());
        return splice(
                last.end(),
                last.end(),
                "," + before.substring(before.stripTrailing().length()) + child);
    }

    private Container find(JsonPointer place) throws IOException {
        Container container = containerAt(text.indexOf('{'));
        for (JsonPointer rest = place; !rest.matches(); rest = rest.tail()) {
            Child child = text.charAt(container.open()) == '['
                    ? container.children().get(rest.getMatchingIndex())
                    : container.member(rest.getMatchingProperty()).orElseThrow();
            container = containerAt(child.valueStart());
        }
        return container;
    }

    private Container containerAt(int open) throws IOException {
        var children = new ArrayList<Child>();
        try (JsonParser parser =
                Jackson.MAPPER.createParser(text.substring(open).toCharArray())) {
            parser.nextToken();
            while (!parser.nextToken().isStructEnd()) {
                int start = open + (int) parser.currentTokenLocation().getCharOffset();
                String name = parser.hasToken(JsonToken.FIELD_NAME) ? parser.currentName() : null;
                if (name != null) {
                    parser.nextToken();
                }
                int valueStart = open + (int) parser.currentTokenLocation().getCharOffset();
                parser.skipChildren().finishToken();
                int end = open + (int) parser.currentLocation().getCharOffset();
                children.add(new Child(
                        name != null
                                ? name
                                : Jackson.MAPPER
                                        .readTree(text.substring(valueStart, end))
                                        .toString(),
                        start,
                        valueStart,
                        end));
            }
            return new Container(
                    open, open + (int) parser.currentTokenLocation().getCharOffset(), children);
        }
    }

    private JsonText splice(int start, int end, String replacement) {
        return new JsonText(text.substring(0, start) + replacement + text.substring(end));
    }
}
