package dev.kcp.runtime.base.config;

import dev.kcp.api.config.Setting;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Typos;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parsed text of {@code config.yaml}. It is immutable, and a new instance means that the file has changed. */
public final class ConfigText {
    public static final ConfigText EMPTY = new ConfigText("", Map.of(), null);

    /** What stands after a key. */
    public enum Shape {
        NOTHING,
        VALUES,
        SECTION
    }

    /**
     * One key of the file. Places are indexes into the text.
     *
     * @param values its scalar, or the items of its list
     * @param keyEnd the place after the key, before its colon
     * @param end the place after its value
     */
    public record Entry(String key, Shape shape, List<String> values, int line, int keyStart, int keyEnd, int end) {}

    /** Something wrong in the file, with how to fix it. */
    public record Mistake(int line, String cause) {}

    private final String text;
    private final Map<String, Entry> entries;
    private final @Nullable Mistake syntaxError;

    /** Worked out once, since every write asks for it. */
    private final boolean soundAboutPrivacy;

    ConfigText(String text, Map<String, Entry> entries, @Nullable Mistake syntaxError) {
        this.text = text;
        this.entries = entries;
        this.syntaxError = syntaxError;
        soundAboutPrivacy = syntaxError == null && (entries.isEmpty() || isSound(RuntimeSettings.PRIVACY));
    }

    String text() {
        return text;
    }

    /** By key, in lower case with dots. */
    public Map<String, Entry> entries() {
        return entries;
    }

    /** Why nothing could be read, if so. */
    public @Nullable Mistake syntaxError() {
        return syntaxError;
    }

    static ConfigText unreadable(int line, String cause) {
        return new ConfigText("", Map.of(), new Mistake(line, cause));
    }

    /** The configured value, or the default in place of a missing or bad one. */
    public <T> T get(Setting<T> setting) {
        Entry entry = entries.get(setting.key());
        try {
            return entry != null && takes(setting, entry) ? setting.parse(values(entry)) : setting.defaultValue();
        } catch (IllegalArgumentException _) {
            return setting.defaultValue();
        }
    }

    public boolean isSet(Setting<?> setting) {
        Entry entry = entries.get(setting.key());
        return entry != null && entry.shape() != Shape.NOTHING;
    }

    /**
     * All that is wrong, by line.
     *
     * @param complete false if some plugin is not running, whose keys cannot be known; a section that nobody claims
     *     then passes, unless it looks like a typo
     * @param formerKeys for keys that are known from elsewhere, what to do instead
     */
    public List<Mistake> mistakes(List<Setting<?>> settings, boolean complete, Map<String, String> formerKeys) {
        if (syntaxError != null) {
            return List.of(syntaxError);
        }
        Set<String> keys = settings.stream().map(Setting::key).collect(Collectors.toSet());
        Set<String> sections = keys.stream().map(ConfigText::section).collect(Collectors.toSet());
        Stream<Mistake> unknown = entries.values().stream()
                .filter(entry -> entry.shape() == Shape.VALUES && !keys.contains(entry.key()))
                .filter(entry -> keys.stream().noneMatch(key -> entry.key().startsWith(key + ".")))
                .filter(entry -> complete
                        || formerKeys.containsKey(entry.key())
                        || sections.contains(section(entry.key()))
                        || Typos.nearest(entry.key(), keys).isPresent())
                .map(entry -> new Mistake(entry.line(), unknownKey(entry.key(), keys, formerKeys)));
        return Stream.concat(unknown, settings.stream().flatMap(setting -> findMistake(setting).stream()))
                .sorted(Comparator.comparingInt(Mistake::line))
                .toList();
    }

    /** Whether nothing is wrong with these settings, nor with another key of their sections. */
    public boolean isSound(List<Setting<?>> settings) {
        return mistakes(settings, false, Map.of()).isEmpty();
    }

    /** Whether the file parses, and has no mistake in a privacy setting nor a key that may be a typo of one. */
    public boolean isSoundAboutPrivacy() {
        return soundAboutPrivacy;
    }

    /** The message for a key that is not among the known ones, with the advice for it if it is a former one. */
    public static String unknownKey(String key, Set<String> known, Map<String, String> formerKeys) {
        String advice = formerKeys.get(key);
        return advice == null ? unknownKey(key, known) : "unknown key '" + key + "'; " + Text.oneLine(advice, 300);
    }

    private static String unknownKey(String key, Set<String> known) {
        Optional<String> meant = Typos.nearest(key, known)
                .or(() -> known.stream()
                        .filter(candidate -> candidate.endsWith("." + key))
                        .findFirst());
        return "unknown key '" + Text.oneLine(key, 80) + "'; "
                + meant.map(name -> "did you mean '" + name + "'?").orElse("'kcp config show' lists the keys");
    }

    static String section(String key) {
        return key.indexOf('.') < 0 ? key : key.substring(0, key.indexOf('.'));
    }

    private Optional<Mistake> findMistake(Setting<?> setting) {
        Entry entry = entries.get(setting.key());
        if (entry == null || entry.shape() == Shape.NOTHING) {
            return Optional.empty();
        }
        if (!takes(setting, entry)) {
            return Optional.of(new Mistake(entry.line(), setting.key() + " takes a value, not keys of its own"));
        }
        return rejection(setting, values(entry)).map(cause -> new Mistake(entry.line(), cause));
    }

    private static boolean takes(Setting<?> setting, Entry entry) {
        return entry.shape() == Shape.VALUES || (entry.shape() == Shape.SECTION && setting.isTable());
    }

    /** Of a section, its keys with their values, as a table takes them. */
    private List<String> values(Entry entry) {
        String prefix = entry.key() + ".";
        return entry.shape() != Shape.SECTION
                ? entry.values()
                : entries.values().stream()
                        .filter(child -> child.key().startsWith(prefix))
                        .map(child -> child.key().substring(prefix.length()) + "=" + String.join(", ", child.values()))
                        .toList();
    }

    /** Why a setting does not take these values. */
    static Optional<String> rejection(Setting<?> setting, List<String> values) {
        try {
            setting.parse(values);
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            String given = String.join(", ", values);
            // A mistyped address may hold a password in a shape that masking does not know.
            boolean sensitive = given.matches("(?is).*(@|://|passw).*");
            return Optional.of(setting.key() + " " + e.getMessage()
                    + (sensitive ? "" : ", not '" + Text.oneLine(given, 60) + "'"));
        }
    }
}
