package dev.kcp.plugins.legacyimport;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Config;
import dev.kcp.api.service.SourceRegistry;
import dev.kcp.api.tool.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes over bpcontext's settings and sources. What the user has set in kcp stays. */
record BpImport(List<Path> files, Map<String, List<String>> settings, List<BpSource> sources) {
    private static final String STALE_DAYS = "cleanup.stale_db_days";
    private static final String RETENTION = "originals.retention_days";
    private static final int USUAL_RETENTION = 14;
    private static final Map<String, String> RENAMED = Map.of(
            "general.head_ratio",
            "capture.head_ratio",
            "general.preview_threshold_bytes",
            "capture.preview_threshold_bytes",
            STALE_DAYS,
            RETENTION);
    private static final Pattern SAME_NAME = Pattern.compile(
            "(search|fetch|context|integration)\\..+|embeddings\\.(enabled|batch_size)|knowledge\\.(enabled|sync_stale_minutes)");
    private static final Map<String, String> NOT_NEEDED = Map.of(
            "general.max_stdout_bytes", "kcp indexes the whole output",
            "embeddings.model", "kcp brings its own model",
            "embeddings.model_dir", "kcp brings its own model",
            "knowledge.db_path", "kcp has one index for everything");

    /** What became of a setting or a source. */
    enum Fate {
        TAKEN("Taken"),
        UNCHANGED("Left as kcp has it"),
        NOT_NEEDED("Not needed"),
        NOT_TAKEN("Not taken"),
        REFUSED("Refused");

        private final String heading;

        Fate(String heading) {
            this.heading = heading;
        }
    }

    /** @param detail the new value, or the reason; perhaps empty */
    record Item(String name, Fate fate, String detail) {}

    record Report(List<String> files, List<Item> settings, List<Item> sources) {
        boolean refusedAny() {
            return items().anyMatch(item -> item.fate() == Fate.REFUSED);
        }

        String text() {
            var lines = new ArrayList<>(List.of("Read bpcontext's " + String.join(" and ", files) + "."));
            for (Fate fate : Fate.values()) {
                var byDetail = new LinkedHashMap<String, List<String>>();
                items().filter(item -> item.fate() == fate)
                        .forEach(item -> byDetail.computeIfAbsent(item.detail(), _ -> new ArrayList<>())
                                .add(item.name()));
                byDetail.forEach((detail, names) -> lines.add(fate.heading + ": " + String.join(", ", names)
                        + (detail.isEmpty() ? "" : " (" + detail + ")")));
            }
            return lines.stream()
                    .map(line -> line.replaceAll("\\p{Cntrl}", " "))
                    .collect(joining("\n"));
        }

        private Stream<Item> items() {
            return Stream.concat(
                    settings.stream(),
                    sources.stream().map(item -> new Item("source " + item.name(), item.fate(), item.detail())));
        }
    }

    /** Reads both files whole, so that a damaged one is refused before anything changes. */
    static BpImport read(BpFiles files, PluginContext context) {
        BpConfig config = files.config().map(BpConfig::read).orElse(BpConfig.NONE);
        List<BpSource> registered = files.registry()
                .map(file -> BpSource.registeredIn(file, context))
                .orElse(List.of());
        var sources = new ArrayList<>(config.sources());
        registered.stream()
                .filter(source -> config.sources().stream()
                        .noneMatch(listed -> listed.label().equals(source.label())))
                .forEach(sources::add);
        return new BpImport(files.all(), config.settings(), sources);
    }

    Report apply(PluginContext context, Path userHome) {
        return new Report(
                files.stream().map(Path::toString).toList(),
                settings.entrySet().stream()
                        .map(entry -> offer(entry.getKey(), entry.getValue(), context.config()))
                        .toList(),
                sources.stream()
                        .map(source -> register(source, context.services(SourceRegistry.class), userHome))
                        .toList());
    }

    private static Item offer(String old, List<String> values, Config config) {
        String key = RENAMED.getOrDefault(old, old);
        String value = String.join(", ", values);
        if (!RENAMED.containsKey(old) && !SAME_NAME.matcher(old).matches()) {
            return new Item(
                    old,
                    NOT_NEEDED.containsKey(old) ? Fate.NOT_NEEDED : Fate.NOT_TAKEN,
                    NOT_NEEDED.getOrDefault(old, "not a setting of bpcontext"));
        }
        // bpcontext never cleaned up, so nobody has chosen to lose text sooner.
        if (old.equals(STALE_DAYS) && value.matches("\\d{1,9}") && Integer.parseInt(value) < USUAL_RETENTION) {
            return new Item(old, Fate.UNCHANGED, RETENTION + " is never lowered");
        }
        // It stands in the file whether or not TaskVault is installed, and promote would fail without.
        if (old.equals("integration.taskvault_bin") && value.equals("taskvault")) {
            return new Item(
                    old,
                    Fate.UNCHANGED,
                    "bpcontext's default; if you have TaskVault: kcp config set " + old + " taskvault");
        }
        try {
            return switch (config.offer(key, values)) {
                case SET -> new Item(old, Fate.TAKEN, key + " is now " + value);
                case KEPT -> new Item(old, Fate.UNCHANGED, "");
                case UNKNOWN -> new Item(old, Fate.NOT_TAKEN, "no running plugin has such a setting");
            };
        } catch (BadInputException e) {
            return new Item(old, Fate.REFUSED, String.valueOf(e.getMessage()));
        }
    }

    private static Item register(BpSource source, List<SourceRegistry> registries, Path userHome) {
        String label = source.label();
        if (label.isBlank() || !source.path().matches("(~|~?/[^\\x00]*)")) {
            return new Item(
                    label.isBlank() ? source.path() : label,
                    Fate.REFUSED,
                    "it needs a label, and a path that begins with / or ~/");
        }
        if (registries.isEmpty()) {
            return new Item(
                    label,
                    Fate.NOT_TAKEN,
                    "no running plugin keeps folders searchable; turn knowledge-sync on and import again");
        }
        Path folder = userHome.resolve(source.path().replaceFirst("^~/*", "")).normalize();
        try {
            return registries
                            .getFirst()
                            .add(new SourceRegistry.Source(label, folder, source.glob(), source.enrichments()))
                    ? new Item(label, Fate.TAKEN, folder + " is read in the background")
                    : new Item(label, Fate.UNCHANGED, "");
        } catch (BadInputException e) {
            return new Item(label, Fate.REFUSED, String.valueOf(e.getMessage()));
        }
    }
}
