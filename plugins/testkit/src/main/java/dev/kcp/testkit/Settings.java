package dev.kcp.testkit;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What {@code config.yaml} would hold. */
final class Settings implements Config {
    private final Map<String, Setting<?>> declared = new ConcurrentHashMap<>();
    private final Map<String, List<String>> values = new ConcurrentHashMap<>();

    void declare(List<Setting<?>> settings) {
        settings.forEach(setting -> declared.put(setting.key(), setting));
    }

    boolean declares(Setting<?> setting) {
        return declared.containsKey(setting.key());
    }

    void set(String key, List<String> given, boolean mustBeDeclared) {
        Setting<?> setting = declared.get(key);
        if (setting != null) {
            parse(setting, given);
        } else if (mustBeDeclared) {
            throw new IllegalArgumentException("no plugin has " + key + " among its settings()");
        }
        values.put(key, given);
    }

    @Override
    public <T> T get(Setting<T> setting) {
        List<String> given = values.get(setting.key());
        return given == null ? setting.defaultValue() : parse(setting, given);
    }

    @Override
    public Offer offer(String key, List<String> given) {
        Setting<?> setting = declared.get(key);
        if (setting == null) {
            return Offer.UNKNOWN;
        }
        try {
            boolean isDefault = parse(setting, given).equals(setting.defaultValue());
            return !isDefault && values.putIfAbsent(key, List.copyOf(given)) == null ? Offer.SET : Offer.KEPT;
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void clear(Setting<List<String>> setting) {
        values.put(setting.key(), List.of());
    }

    private static <T> T parse(Setting<T> setting, List<String> given) {
        try {
            return setting.parse(given);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(setting.key() + " " + e.getMessage(), e);
        }
    }
}
