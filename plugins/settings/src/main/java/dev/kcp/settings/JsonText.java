package dev.kcp.settings;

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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JSON document that is edited as text, so that all but the edited place stays byte for byte as the user wrote it.
 * Taking out what was put in gives back the text from before.
 */
public record JsonText(String text, Syntax syntax) {
    /** What may stand between two tokens. */
    private static final Pattern BLANK_OR_COMMENT = Pattern.compile("[\\s\\uFEFF]+|//[^\\r\\n]*|(?s:/\\*.*?\\*/)");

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

    /** A text without comments. */
    public JsonText(String text) {
        this(text, Syntax.JSON);
    }

    /** Parses the bytes, since Jackson then skips a byte-order mark, as the client does. */
    public JsonNode tree() throws IOException {
        return Mappers.of(syntax).readTree(text.getBytes(UTF_8));
    }

    /** Sets a member of the object at {@code place}. */
    public JsonText put(JsonPointer place, String name, JsonNode value) throws IOException {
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
    public JsonText with(JsonPointer place, JsonNode empty) throws IOException {
        JsonNode present = tree().at(place);
        if (present.isMissingNode()) {
            return with(place.head(), Mappers.of(syntax).createObjectNode())
                    .put(place.head(), place.last().getMatchingProperty(), empty);
        }
        if (present.getNodeType() != empty.getNodeType()) {
            throw new IOException(place + " is not a JSON " + (empty.isArray() ? "array" : "object"));
        }
        return this;
    }

    /** Adds an item to the array at {@code place}. */
    public JsonText add(JsonPointer place, JsonNode item) throws IOException {
        return append(find(place), item.toString());
    }

    /**
     * Removes a member by its name, or an item by its JSON, if it is there.
     *
     * @param emptied what to leave between the brackets if nothing else does, not even a comment
     */
    public JsonText remove(JsonPointer place, String key, String emptied) throws IOException {
        Container container = find(place);
        List<Child> children = container.children();
        int at = children.stream().map(Child::key).toList().lastIndexOf(key);
        if (at < 0) {
            return this;
        }
        Child child = children.get(at);
        if (at > 0) {
            int comma = nextToken(children.get(at - 1).end());
            return cut(comma + 1, child).withoutComma(children.get(at - 1).end(), comma);
        }
        if (children.size() > 1) {
            int comma = nextToken(child.end());
            int next = text.length() - text.substring(comma + 1).stripLeading().length();
            return splice(comma + 1, next, "").withoutComma(child.end(), comma).splice(child.start(), child.end(), "");
        }
        return isBlank(container.open() + 1, child.start()) && isBlank(child.end(), container.close())
                ? splice(container.open() + 1, container.close(), emptied)
                : cut(container.open() + 1, child);
    }

    /** The line of the member at {@code place}, from 1. */
    long line(JsonPointer place) throws IOException {
        int start = find(place.head())
                .member(place.last().getMatchingProperty())
                .orElseThrow()
                .start();
        return text.substring(0, start + 1).lines().count();
    }

    /** The text between the brackets of the container at {@code place}. */
    String inside(JsonPointer place) throws IOException {
        Container container = find(place);
        return text.substring(container.open() + 1, container.close());
    }

    /** The new child comes after any comments, which so stay with what they are about. */
    private JsonText append(Container container, String child) {
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        int afterComments = blanksBefore(container.close());
        if (container.children().isEmpty()) {
            String indent = indentAt(container.open());
            String line = newline + indent + (indent.contains("\t") ? "\t" : "  ") + child;
            return afterComments == container.open() + 1
                    ? splice(afterComments, container.close(), line + newline + indent)
                    : splice(afterComments, afterComments, line);
        }
        Child last = container.children().getLast();
        String blanks = afterComments == last.end()
                ? text.substring(blanksBefore(last.start()), last.start())
                : newline + indentAt(last.start());
        return splice(afterComments, afterComments, blanks + child).splice(last.end(), last.end(), ",");
    }

    /** Takes out a child with the blanks before it, unless they end a line comment that would swallow what follows. */
    private JsonText cut(int gap, Child child) {
        int start = blanksBefore(child.start());
        boolean endsLine =
                text.substring(child.end()).lines().findFirst().orElse("").isBlank();
        boolean followsLineComment = BLANK_OR_COMMENT
                .matcher(text)
                .region(gap, start)
                .results()
                .anyMatch(found -> found.end() == start && found.group().startsWith("//"));
        return splice(followsLineComment && !endsLine ? child.start() : start, child.end(), "");
    }

    private JsonText withoutComma(int gap, int comma) {
        return splice(isBlank(gap, comma) ? gap : comma, comma + 1, "");
    }

    private int nextToken(int from) {
        Matcher skipped = BLANK_OR_COMMENT.matcher(text);
        int at = from;
        while (skipped.region(at, text.length()).lookingAt()) {
            at = skipped.end();
        }
        return at;
    }

    private int blanksBefore(int offset) {
        return text.substring(0, offset).stripTrailing().length();
    }

    private boolean isBlank(int start, int end) {
        return text.substring(start, end).isBlank();
    }

    private String indentAt(int offset) {
        return text.substring(text.lastIndexOf('\n', offset) + 1, offset).replaceFirst("(?s)[^ \t].*", "");
    }

    private Container find(JsonPointer place) throws IOException {
        Container container = containerAt(nextToken(0));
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
                Mappers.of(syntax).createParser(text.substring(open).toCharArray())) {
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
                                : Mappers.of(syntax)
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
        return new JsonText(text.substring(0, start) + replacement + text.substring(end), syntax);
    }
}
