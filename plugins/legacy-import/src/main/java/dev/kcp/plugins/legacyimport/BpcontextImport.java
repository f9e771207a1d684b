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
record BpcontextImport(List<Path> files, Map<String, List<String>> settings, List<BpcontextSource> sources) {
    private static final int DEFAULT_RETENTION_DAYS = 14;
    private static final String LIST_ALIASES = "mcp.list_aliases";
    private static final String TOOL_NAMES = "the bpx_ names of its tools";
    private static final Pattern SAME_NAME = Pattern.compile(
            "(search|fetch|context|integration)\\..+|embeddings\\.(enabled|batch_size)|knowledge\\.(enabled|sync_stale_minutes)");

    /** What became of a setting or a source. */
    enum Status {
        TAKEN("Taken"),
        UNCHANGED("Left as kcp has it"),
        NOT_NEEDED("Not needed"),
        NOT_TAKEN("Not taken"),
        REFUSED("Refused");

        private final String heading;

        Status(String heading) {
            this.heading = heading;
        }
    }

    /** @param detail the new value, or the reason; perhaps empty */
    record Item(String name, Status status, String detail) {}

    record Report(List<String> files, List<Item> settings, List<Item> sources) {
        boolean refusedAny() {
            return items().anyMatch(item -> item.status() == Status.REFUSED);
        }

        String text() {
            var lines = new ArrayList<>(List.of("Read bpcontext's " + String.join(" and ", files) + "."));
            for (Status status : Status.values()) {
                var byDetail = new LinkedHashMap<String, List<String>>();
                items().filter(item -> item.status() == status)
                        .forEach(item -> byDetail.computeIfAbsent(item.detail(), _ -> new ArrayList<>())
                                .add(item.name()));
                byDetail.forEach((detail, names) -> lines.add(status.heading + ": " + String.join(", ", names)
                        + (detail.isEmpty() ? "" : " (" + detail + ")")));
            }
            return lines.stream()
                    .map(line -> line.replaceAll("\\p{Cntrl}", " "))
                    .collect(joining("\n"));
        }

        private Stream<Item> items() {
            return Stream.concat(
                    settings.stream(),
                    sources.stream().map(item -> new Item("source " + item.name(), item.status(), item.detail())));
        }
    }

    /** Reads both files whole, so that a damaged one is refused before anything changes. */
    static BpcontextImport read(BpcontextFiles files, PluginContext context) {
        BpcontextConfig config = files.config().map(BpcontextConfig::read).orElse(BpcontextConfig.NONE);
        List<BpcontextSource> registered = files.registry()
                .map(file -> BpcontextSource.registeredIn(file, context))
                .orElse(List.of());
        var sources = new ArrayList<>(config.sources());
        registered.stream()
                .filter(source -> config.sources().stream()
                        .noneMatch(listed -> listed.label().equals(source.label())))
                .forEach(sources::add);
        return new BpcontextImport(files.all(), config.settings(), sources);
    }

    Report apply(PluginContext context, Path userHome) {
        return new Report(
                files.stream().map(Path::toString).toList(),
                Stream.concat(
                                settings.entrySet().stream()
                                        .map(entry -> offer(entry.getKey(), entry.getValue(), context.config())),
                                files.isEmpty() ? Stream.empty() : Stream.of(listToolNames(context.config())))
                        .toList(),
                sources.stream()
                        .map(source -> register(source, context.services(SourceRegistry.class), userHome))
                        .toList());
    }

    /** The user's instructions for the model may name bpcontext's tools, and a client calls only those that are listed. */
    private static Item listToolNames(Config config) {
        try {
            return switch (config.offer(LIST_ALIASES, List.of("true"))) {
                case SET ->
                    new Item(TOOL_NAMES, Status.TAKEN, LIST_ALIASES + " is now true, so the model has them too");
                case KEPT -> new Item(LIST_ALIASES, Status.UNCHANGED, "");
                case UNKNOWN -> new Item(TOOL_NAMES, Status.NOT_TAKEN, "this kcp cannot list them");
            };
        } catch (BadInputException e) {
            return new Item(TOOL_NAMES, Status.REFUSED, String.valueOf(e.getMessage()));
        }
    }

    private static Item offer(String old, List<String> values, Config config) {
        String key = OldKeys.RENAMED.getOrDefault(old, old);
        String value = String.join(", ", values);
        if (!OldKeys.RENAMED.containsKey(old) && !SAME_NAME.matcher(old).matches()) {
            return new Item(
                    old,
                    OldKeys.NOT_NEEDED.containsKey(old) ? Status.NOT_NEEDED : Status.NOT_TAKEN,
                    OldKeys.NOT_NEEDED.getOrDefault(old, "not a setting of bpcontext"));
        }
        // bpcontext never acted on this setting, so a low value is no choice to lose text sooner.
        if (old.equals(OldKeys.STALE_DAYS)
                && value.matches("\\d{1,9}")
                && Integer.parseInt(value) < DEFAULT_RETENTION_DAYS) {
            return new Item(old, Status.UNCHANGED, OldKeys.RETENTION + " is never lowered");
        }
        // bpcontext writes this default even where TaskVault is missing, and there it would make kcp promote fail.
        if (old.equals("integration.taskvault_bin") && value.equals("taskvault")) {
            return new Item(
                    old,
                    Status.UNCHANGED,
                    "bpcontext's default; if you have TaskVault: kcp config set " + old + " taskvault");
        }
        try {
            return switch (config.offer(key, values)) {
                case SET -> new Item(old, Status.TAKEN, key + " is now " + value);
                case KEPT -> new Item(old, Status.UNCHANGED, "");
                case UNKNOWN -> new Item(old, Status.NOT_TAKEN, "no running plugin has such a setting");
            };
        } catch (BadInputException e) {
            return new Item(old, Status.REFUSED, String.valueOf(e.getMessage()));
        }
    }

    private static Item register(BpcontextSource source, List<SourceRegistry> registries, Path userHome) {
        String label = source.label();
        if (label.isBlank() || !source.path().matches("(~|~?/[^\\x00]*)")) {
            return new Item(
                    label.isBlank() ? source.path() : label,
                    Status.REFUSED,
                    "it needs a label, and a path that begins with / or ~/");
        }
        if (registries.isEmpty()) {
            return new Item(
                    label,
                    Status.NOT_TAKEN,
                    "no running plugin keeps folders searchable; turn knowledge-sync on and import again");
        }
        Path folder = userHome.resolve(source.path().replaceFirst("^~/*", "")).normalize();
        try {
            return registries
                            .getFirst()
                            .add(new SourceRegistry.Source(label, folder, source.glob(), source.enrichments()))
                    ? new Item(label, Status.TAKEN, folder + " is read in the background")
                    : new Item(label, Status.UNCHANGED, "");
        } catch (BadInputException e) {
            return new Item(label, Status.REFUSED, String.valueOf(e.getMessage()));
        }
    }
}
