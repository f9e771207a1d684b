package dev.kcp.runtime.store.mask;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.store.secret.CustomPatterns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The patterns of {@code config.yaml} and of the plugins. Those of the plugins are also kept in a file, so that they hold
 * for what is written while their plugin is starting, is being replaced, or has failed.
 */
public final class SecretPatterns implements Supplier<CustomPatterns> {
    private record Offer(String plugin, List<String> regexes) {}

    private record Compiled(ConfigText from, CustomPatterns patterns) {}

    private final Path file;
    private final Supplier<ConfigText> settings;
    private final Map<String, Supplier<List<String>>> offers = new TreeMap<>();
    private List<Offer> saved;
    private volatile @Nullable Compiled compiled;

    public SecretPatterns(Path file, Supplier<ConfigText> settings) {
        this.file = file;
        this.settings = settings;
        saved = Mappers.readIfValid(file, Offer[].class).map(List::of).orElse(List.of());
        saved.forEach(offer -> offers.put(offer.plugin(), offer::regexes));
    }

    /** It is asked for each string that is written, so it compiles only after a change. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public CustomPatterns get() {
        Compiled last = compiled;
        ConfigText config = settings.get();
        return last != null && last.from() == config ? last.patterns() : compile(config);
    }

    /** Takes a plugin that has started, and what gives its patterns under the present settings. */
    public synchronized void offer(String plugin, Supplier<List<String>> regexes) {
        offers.put(plugin, regexes);
        compiled = null;
    }

    /** Drops the patterns of all other plugins, and saves the rest. */
    public synchronized void retain(Set<String> plugins) throws IOException {
        offers.keySet().retainAll(plugins);
        compiled = null;
        List<Offer> now = offers.entrySet().stream()
                .map(offer -> new Offer(offer.getKey(), offer.getValue().get()))
                .filter(offer -> !offer.regexes().isEmpty())
                .toList();
        if (!now.equals(saved)) {
            PrivateFiles.replace(file, Mappers.write(now));
            saved = now;
        }
    }

    private synchronized CustomPatterns compile(ConfigText config) {
        Compiled last = compiled;
        // A typo in the file must not unmask what the patterns before it covered.
        CustomPatterns patterns = last != null && !config.isSoundAboutPrivacy()
                ? last.patterns()
                : new CustomPatterns(Stream.concat(
                                config.get(RuntimeSettings.MASK_PATTERNS).stream(),
                                offers.values().stream().flatMap(offer -> offer.get().stream()))
                        .toList());
        compiled = new Compiled(config, patterns);
        return patterns;
    }
}
