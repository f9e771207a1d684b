package dev.kcp.api.json;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * JSON whose shape another program decides, such as a hook's payload. No accessor throws: what is absent, null or of
 * another type reads as empty.
 *
 * @param raw a string, number, boolean, list or map of such values, or null. It must not be changed
 * @apiNote Experimental.
 * @since 1.1
 */
public record JsonValue(@Nullable Object raw) {
    /** Null, or what is absent. */
    public static final JsonValue NULL = new JsonValue(null);

    /** An object without fields. */
    public static final JsonValue EMPTY_OBJECT = new JsonValue(Map.of());

    /** Reads JSON text. */
    @FunctionalInterface
    public interface Parser {
        /**
         * Reads one value. Blank text gives {@link #NULL}.
         *
         * @throws JsonSyntaxException if the text is not one value
         */
        JsonValue parse(String json);
    }

    /** The value of a field. */
    public JsonValue get(String field) {
        return raw instanceof Map<?, ?> fields ? new JsonValue(fields.get(field)) : NULL;
    }

    /** Whether the field is there, and not null. */
    public boolean has(String field) {
        return get(field).raw != null;
    }

    /** Whether it is an object. */
    public boolean isObject() {
        return raw instanceof Map<?, ?>;
    }

    /** Whether it is an array. */
    public boolean isArray() {
        return raw instanceof List<?>;
    }

    /** The string, if it is one. */
    public Optional<String> string() {
        return raw instanceof String text ? Optional.of(text) : Optional.empty();
    }

    /** A string, number or boolean as text; otherwise empty. */
    public String text() {
        return raw == null || isObject() || isArray() ? "" : raw.toString();
    }

    /** A number, also one that is written as a string; otherwise 0. */
    public long number() {
        if (raw instanceof Number number) {
            return number.longValue();
        }
        try {
            return text().isEmpty() ? 0 : (long) Double.parseDouble(text());
        } catch (NumberFormatException _) {
            return 0;
        }
    }

    /** Whether it is {@code true}, also written as a string. */
    public boolean isTrue() {
        return text().equals("true");
    }

    /** The items of an array. */
    public List<JsonValue> items() {
        return raw instanceof List<?> items ? items.stream().map(JsonValue::new).toList() : List.of();
    }

    /** The fields of an object, as {@link dev.kcp.api.hook.ToolCall#input} has them: with no null at any depth. */
    public Map<String, Object> fields() {
        var present = new LinkedHashMap<String, Object>();
        copy().forEach((name, value) -> {
            if (value != null) {
                present.put(name, withoutNulls(value));
            }
        });
        return Collections.unmodifiableMap(present);
    }

    /** A copy of this object, or a new one, with a field set to a raw value or to a {@code JsonValue}. */
    public JsonValue with(String field, Object value) {
        Map<String, @Nullable Object> fields = copy();
        fields.put(field, value instanceof JsonValue json ? json.raw : value);
        return new JsonValue(fields);
    }

    /** A copy of this object without a field. */
    public JsonValue without(String field) {
        Map<String, @Nullable Object> fields = copy();
        fields.remove(field);
        return new JsonValue(fields);
    }

    private Map<String, @Nullable Object> copy() {
        var copy = new LinkedHashMap<String, @Nullable Object>();
        if (raw instanceof Map<?, ?> fields) {
            fields.forEach((name, value) -> copy.put(String.valueOf(name), value));
        }
        return copy;
    }

    private static Object withoutNulls(Object value) {
        return switch (value) {
            case Map<?, ?> fields -> new JsonValue(fields).fields();
            case List<?> items ->
                items.stream()
                        .filter(Objects::nonNull)
                        .map(JsonValue::withoutNulls)
                        .toList();
            default -> value;
        };
    }
}
