package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The settings and variables that keep the client from running kcp's hooks or its mod. {@code CLAUDE_CODE_ENABLE_FUNCTION_HOOKS}
 * is none of them: the clients that run mods ignore it.
 *
 * @param sources the strongest first
 */
record ClientSwitches(Caller user, List<ClientSettings.Source> sources) {
    /** What {@code --safe-mode} and {@code --bare} set. */
    private static final List<String> VARIABLES = List.of("CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE");

    /** The client's own mod that enforces an organisation's policy. */
    private static final String POLICY_MOD = "cc-plugin-sec-default@builtin";

    /** The files of an organisation: on this machine, in a macOS profile, or cached from its server. */
    private static final Pattern MANAGED = Pattern.compile(
            "/(managed-settings\\.json|managed-settings\\.d/[^/]+|remote-settings\\.json|[^/]+\\.plist)$");

    /**
     * A switch that is on.
     *
     * @param place a file, a flag or "the environment"
     */
    record Switch(String name, String place) {
        boolean isManaged() {
            return MANAGED.matcher(place).find();
        }

        /** What the user can do about it. */
        String remedy() {
            return isManaged()
                    ? "Ask your administrator to lift that, or to make kcp a managed plugin."
                    : "Remove " + name + " there.";
        }

        @Override
        public String toString() {
            return name + " in " + place;
        }
    }

    /** Those that stop both the hooks and the mod. */
    List<Switch> againstHooks() {
        Stream<Switch> variables = VARIABLES.stream()
                .filter(name -> user.variable(name)
                        .filter(value -> value.matches("(?i)1|true|yes|on"))
                        .isPresent())
                .map(name -> new Switch(name, "the environment"));
        Stream<Switch> settings = Stream.of(
                        find("disableAllHooks", false, UnaryOperator.identity()),
                        find("allowManagedHooksOnly", true, UnaryOperator.identity()))
                .flatMap(Optional::stream);
        return Stream.concat(settings, variables).toList();
    }

    /** The one that stops only the mod. */
    Optional<Switch> againstMods() {
        return find(
                "allowManagedModsOnly",
                true,
                settings -> settings.get("pluginConfigs").get(POLICY_MOD).get("options"));
    }

    /** The strongest source that has the setting decides. The client takes some only from an organisation. */
    private Optional<Switch> find(String name, boolean onlyManaged, UnaryOperator<JsonValue> section) {
        return sources.stream()
                .filter(source -> !onlyManaged || MANAGED.matcher(source.name()).find())
                .filter(source -> section.apply(source.settings()).has(name))
                .findFirst()
                .filter(source -> section.apply(source.settings()).get(name).isTrue())
                .map(source -> new Switch(name, source.name()));
    }
}
