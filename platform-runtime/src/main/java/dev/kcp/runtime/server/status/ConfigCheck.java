package dev.kcp.runtime.server.status;

import dev.kcp.api.config.FormerKeys;
import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.pipeline.Pipelines;
import dev.kcp.runtime.plugin.Plugins;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks {@code config.yaml} against the settings, plugins and stages that exist now. */
public record ConfigCheck(ConfigFile config, Supplier<Plugins> plugins, Pipelines pipelines) {
    /** The runtime's settings, and then the running plugins'. */
    public List<Setting<?>> settings() {
        return Stream.concat(
                        RuntimeSettings.ALL.stream(),
                        plugins.get().running().stream().flatMap(plugin -> plugin.settings().stream()))
                .toList();
    }

    /** The setting with this key, in any case. Throws {@link BadInputException} with the key that may be meant. */
    public Setting<?> setting(String key) {
        List<Setting<?>> settings = settings();
        return settings.stream()
                .filter(setting -> setting.key().equalsIgnoreCase(key))
                .findFirst()
                .orElseThrow(() -> new BadInputException(ConfigText.unknownKey(
                        key.toLowerCase(Locale.ROOT),
                        settings.stream().map(Setting::key).collect(Collectors.toSet()),
                        formerKeys())));
    }

    private Map<String, String> formerKeys() {
        var advice = new HashMap<String, String>();
        plugins.get().services(FormerKeys.class).forEach(keys -> keys.advice().forEach(advice::putIfAbsent));
        return advice;
    }

    /** One line for each mistake. */
    public List<String> mistakes() {
        ConfigText text = config.current();
        var mistakes = new ArrayList<>(text.mistakes(settings(), plugins.get().allRunning(), formerKeys()));
        for (ConfigText.Entry entry : text.entries().values()) {
            RuntimeSettings.ALL.stream()
                    .filter(setting -> setting.key().equals(entry.key()) && text.isSet(setting))
                    .flatMap(setting -> unknownNameIn(setting, entry.values()).stream())
                    .forEach(cause -> mistakes.add(new ConfigText.Mistake(entry.line(), cause)));
        }
        return mistakes.stream().map(config::describe).toList();
    }

    /** For a setting that names plugins or stages, the mistake in these values, if any. */
    public Optional<String> unknownNameIn(Setting<?> setting, List<String> values) {
        if (setting.equals(RuntimeSettings.DISABLED_PLUGINS)) {
            return values.stream()
                    .flatMap(id -> plugins.get().findTypo(id).stream())
                    .findFirst();
        }
        // The stages of a plugin that is not running cannot be known.
        return plugins.get().allRunning() ? pipelines.current().findMistake(setting, values) : Optional.empty();
    }
}
