package dev.kcp.runtime.plugin.tool;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.api.config.Setting;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.store.project.Checkouts;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a tool, read from a component of its record.
 *
 * @param name in snake case
 * @param items the record of a list of records
 */
public record Parameter(
        String name,
        Type type,
        boolean nullable,
        Arg about,
        @Nullable Arguments<?> items) {
    /** The types that an argument may have, with their names in JSON Schema. */
    public enum Type {
        TEXT("string"),
        NUMBER("integer"),
        FLAG("boolean"),
        TEXTS("array"),
        RECORDS("array"),
        PATH("string"),
        TIME("string");

        private final String schemaName;

        Type(String schemaName) {
            this.schemaName = schemaName;
        }
    }

    static Parameter of(RecordComponent component) {
        Arguments<?> items = component.getType() == List.class
                        && component.getGenericType() instanceof ParameterizedType list
                        && list.getActualTypeArguments()[0] instanceof Class<?> item
                        && item.isRecord()
                ? new Arguments<>(item.asSubclass(Record.class))
                : null;
        Type type = items != null
                ? Type.RECORDS
                : switch (component.getGenericType().getTypeName()) {
                    case "java.lang.String" -> Type.TEXT;
                    case "int" -> Type.NUMBER;
                    case "boolean" -> Type.FLAG;
                    case "java.util.List<java.lang.String>" -> Type.TEXTS;
                    case "java.nio.file.Path" -> Type.PATH;
                    case "java.time.Instant" -> Type.TIME;
                    default ->
                        throw new IllegalArgumentException("the argument " + component
                                + " must be a String, int, boolean, List<String>, Path, Instant or a List of records");
                };
        Arg about = component.getAnnotation(Arg.class);
        if (about == null) {
            throw new IllegalArgumentException("the argument " + component + " needs an @Arg");
        }
        return new Parameter(
                PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(component.getName()),
                type,
                component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                about,
                items);
    }

    public boolean isRequired() {
        return !nullable && about.defaultValue().isEmpty() && type != Type.FLAG && type != Type.TEXTS;
    }

    /** Its entry under {@code properties}. */
    ObjectNode schema() {
        ObjectNode schema = Mappers.SHARED.createObjectNode().put("type", type.schemaName);
        if (!about.obvious()) {
            schema.put("description", about.value());
        }
        if (type == Type.TEXTS) {
            schema.putObject("items").put("type", "string");
        }
        if (items != null) {
            schema.set("items", items.schema());
        }
        if (!about.defaultValue().isEmpty() && !about.obvious()) {
            schema.set("default", Mappers.SHARED.valueToTree(defaultValue(Path::of)));
        }
        return schema;
    }

    /** The value for the record. Numbers and switches may come as text, as they do from the command line. */
    @Nullable
    Object bind(JsonNode given, Function<String, Path> paths) {
        // Models often fill an optional argument with empty text, which as a path would mean "here".
        if (!given.isMissingNode()
                && !given.isNull()
                && !((type == Type.PATH || type == Type.TIME)
                        && given.isTextual()
                        && given.asText().isEmpty())) {
            return convert(given, paths);
        }
        if (!about.defaultValue().isEmpty()) {
            return defaultValue(paths);
        }
        if (isRequired()) {
            throw new BadInputException("'" + name + "' is missing: " + about.value());
        }
        return type == Type.FLAG ? (Object) false : type == Type.TEXTS ? List.of() : null;
    }

    /** Only for one that has a default. Throws {@link BadInputException} if that is not of its type. */
    Object defaultValue(Function<String, Path> paths) {
        return convert(TextNode.valueOf(about.defaultValue()), paths);
    }

    private Object convert(JsonNode given, Function<String, Path> paths) {
        if (items != null) {
            return records(given, items, paths);
        }
        if (type == Type.TEXTS && given.isArray()) {
            return given.valueStream().map(this::scalar).toList();
        }
        String text = scalar(given);
        if (type == Type.PATH && text.length() > Checkouts.MAX_PATH_LENGTH) {
            throw new BadInputException("'" + name + "' must be a path of at most 4,096 characters");
        }
        try {
            return switch (type) {
                case TEXT -> text;
                case TEXTS, RECORDS -> List.of(text);
                case PATH -> paths.apply(text).normalize();
                case TIME -> TimeParser.start(name, text, Instant.now());
                case NUMBER ->
                    Setting.number("tool.argument", 0, about.min(), about.max(), "")
                            .parse(List.of(text));
                case FLAG -> Setting.flag("tool.argument", false, "").parse(List.of(text));
            };
        } catch (InvalidPathException _) {
            throw new BadInputException("'" + name + "' must be a path");
        } catch (IllegalArgumentException e) {
            throw new BadInputException("'" + name + "' " + e.getMessage() + ", not '" + Text.oneLine(text, 40) + "'");
        }
    }

    private List<?> records(JsonNode given, Arguments<?> of, Function<String, Path> paths) {
        var refusal = new BadInputException(
                "'" + name + "' must be a JSON array of objects with: " + String.join(", ", of.names()));
        try {
            JsonNode list = given.isTextual() ? Mappers.SHARED.readTree(given.textValue()) : given;
            if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isObject)) {
                throw refusal;
            }
            return list.valueStream().map(item -> of.bind(item, paths)).toList();
        } catch (JsonProcessingException _) {
            throw refusal;
        }
    }

    private String scalar(JsonNode given) {
        if (given.isContainerNode()) {
            throw new BadInputException(
                    "'" + name + "' must be of type " + type.schemaName + (type == Type.TEXTS ? ", of strings" : ""));
        }
        return given.asText();
    }
}
