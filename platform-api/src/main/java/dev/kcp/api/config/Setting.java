package dev.kcp.api.config;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A key of {@code config.yaml}, written {@code section.name} in lower case, with its type and default.
 *
 * @param <T> the type of the value
 * @apiNote Stable.
 * @since 1.0
 */
public final class Setting<T> {
    private static final Pattern KEY = Pattern.compile("[a-z][a-z0-9_-]*\\.[a-z][a-z0-9_]*");

    private enum Form {
        PLAIN,
        TABLE,
        CHECKED_LIST
    }

    private final String key;
    private final T defaultValue;
    private final String description;
    private final Function<List<String>, T> parser;

    private final Form form;

    private Setting(String key, T defaultValue, String description, Function<List<String>, T> parser) {
        this(key, defaultValue, description, parser, Form.PLAIN);
    }

    private Setting(String key, T defaultValue, String description, Function<List<String>, T> parser, Form form) {
        if (!KEY.matcher(key).matches()) {
            throw new IllegalArgumentException("a setting's key is section.name in lower case, not " + key);
        }
        this.key = key;
        this.defaultValue = defaultValue;
        this.description = description;
        this.parser = parser;
        this.form = form;
    }

    /** A switch: true or false, also written yes, no, on or off. */
    public static Setting<Boolean> flag(String key, boolean defaultValue, String description) {
        return new Setting<>(
                key, defaultValue, description, values -> switch (one(values).toLowerCase(Locale.ROOT)) {
                    case "true", "yes", "on" -> true;
                    case "false", "no", "off" -> false;
                    default -> throw new IllegalArgumentException("must be true or false");
                });
    }

    /** A whole number from {@code min} to {@code max}. */
    public static Setting<Integer> number(String key, int defaultValue, int min, int max, String description) {
        return new Setting<>(key, defaultValue, description, values -> {
            String text = one(values);
            if (!text.matches("[+-]?\\d{1,18}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
                throw new IllegalArgumentException("must be a whole number from " + min + " to " + max);
            }
            return Integer.valueOf(text);
        });
    }

    /** A number from {@code min} to {@code max}, such as 0.6. */
    public static Setting<Double> decimal(String key, double defaultValue, int min, int max, String description) {
        return new Setting<>(key, defaultValue, description, values -> {
            String text = one(values);
            if (!text.matches("[+-]?(\\d{1,18}(\\.\\d{0,18})?|\\.\\d{1,18})")
                    || Double.parseDouble(text) < min
                    || Double.parseDouble(text) > max) {
                throw new IllegalArgumentException(
                        "must be a number from " + min + " to " + max + ", with a point before any decimals");
            }
            return Double.valueOf(text);
        });
    }

    /** Any text. */
    public static Setting<String> text(String key, String defaultValue, String description) {
        return new Setting<>(key, defaultValue, description, Setting::one);
    }

    /**
     * A text of a certain form, or an empty one, which is the default.
     *
     * @param rule what the user is told of any other, such as "must be a URL"
     */
    public static Setting<String> matching(String key, Pattern form, String rule, String description) {
        return new Setting<>(key, "", description, values -> {
            String text = one(values).strip();
            if (!text.isEmpty() && !form.matcher(text).matches()) {
                throw new IllegalArgumentException(rule);
            }
            return text;
        });
    }

    /** A list of texts, empty by default. */
    public static Setting<List<String>> list(String key, String description) {
        return new Setting<>(key, List.of(), description, List::copyOf);
    }

    /**
     * A list of texts that are checked one by one. {@code kcp config set} takes each of its words as one, commas and all.
     *
     * @param check throws {@link IllegalArgumentException} with the rule that a text breaks, such as "must be URLs"
     * @since 1.1
     */
    public static Setting<List<String>> checkedList(String key, Consumer<String> check, String description) {
        return new Setting<>(
                key,
                List.of(),
                description,
                values -> {
                    values.forEach(check);
                    return List.copyOf(values);
                },
                Form.CHECKED_LIST);
    }

    /** One of some words in lower case, which the user may write in any case. */
    public static Setting<String> choice(String key, String defaultValue, List<String> words, String description) {
        return new Setting<>(key, defaultValue, description, values -> {
            String word = one(values).strip().toLowerCase(Locale.ROOT);
            if (!words.contains(word)) {
                throw new IllegalArgumentException("must be one of " + String.join(", ", words));
            }
            return word;
        });
    }

    /** Names, each with one of some words, as entries {@code name=word}. The user writes a list of those, or keys with values. */
    public static Setting<List<String>> table(String key, List<String> words, String description) {
        return new Setting<>(
                key,
                List.of(),
                description,
                values -> values.stream()
                        .map(entry -> {
                            int equals = entry.lastIndexOf('=');
                            String word = entry.substring(equals + 1).strip().toLowerCase(Locale.ROOT);
                            if (equals < 1 || !words.contains(word)) {
                                throw new IllegalArgumentException("must give each name one of "
                                        + String.join(", ", words) + ", as in NAME=" + words.getFirst());
                            }
                            return entry.substring(0, equals).strip() + "=" + word;
                        })
                        .toList(),
                Form.TABLE);
    }

    /** Whether it was made by {@link #table}. */
    public boolean isTable() {
        return form == Form.TABLE;
    }

    /**
     * Whether it was made by {@link #checkedList}.
     *
     * @since 1.1
     */
    public boolean isCheckedList() {
        return form == Form.CHECKED_LIST;
    }

    /** The key, such as {@code filter.max_chars}. */
    public String key() {
        return key;
    }

    /** The value when the user has set none. */
    public T defaultValue() {
        return defaultValue;
    }

    /** One line for {@code kcp config show}. */
    public String description() {
        return description;
    }

    /**
     * Converts what the user wrote: one scalar, or the items of a list.
     *
     * @throws IllegalArgumentException with the rule that the value breaks, such as "must be true or false"
     */
    public T parse(List<String> values) {
        return parser.apply(values);
    }

    private static String one(List<String> values) {
        if (values.size() != 1) {
            throw new IllegalArgumentException("must be a single value");
        }
        return values.getFirst();
    }
}
