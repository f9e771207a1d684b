package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The settings and variables that keep the client from running kcp's hooks, its mod or its folds.
 * {@code CLAUDE_CODE_ENABLE_FUNCTION_HOOKS} is none of them: the clients that run mods ignore it.
 *
 * @param sources the strongest first
 */
record ClientSwitches(Caller user, List<ClientSettings.Source> sources) {
    /** The client's own mod that enforces an organisation's policy. */
    private static final String POLICY_MOD = "cc-plugin-sec-default@builtin";

    /** Those that stop both the hooks and the mod. The variables are what {@code --safe-mode} and {@code --bare} set. */
    List<Switch> againstHooks() {
        return Stream.of(
                        find("disableAllHooks", true, sources, UnaryOperator.identity()),
                        managedOnly("allowManagedHooksOnly", UnaryOperator.identity()),
                        variable("CLAUDE_CODE_SAFE_MODE"),
                        variable("CLAUDE_CODE_SIMPLE"))
                .flatMap(Optional::stream)
                .toList();
    }

    /** The one that stops only the mod. */
    Optional<Switch> againstMods() {
        return managedOnly(
                "allowManagedModsOnly",
                settings -> settings.get("pluginConfigs").get(POLICY_MOD).get("options"));
    }

    /** The one that stops every compaction, and so every fold. */
    Optional<Switch> againstFolds() {
        return variable("DISABLE_COMPACT");
    }

    /** The one that leaves only the folds that the user asks for. */
    Optional<Switch> againstAutomaticFolds() {
        return variable("DISABLE_AUTO_COMPACT")
                .or(() -> find("autoCompactEnabled", false, sources, UnaryOperator.identity()));
    }

    /** The strongest of an organisation's sources that has any setting. */
    Optional<String> organisation() {
        return managed().stream()
                .filter(source -> !source.settings().fields().isEmpty())
                .map(ClientSettings.Source::name)
                .findFirst();
    }

    /** The client takes such a setting only from an organisation, and exempts the plugins that its files, but no flag, enable. */
    private Optional<Switch> managedOnly(String name, UnaryOperator<JsonValue> section) {
        if (find(ClaudeSettings.PLUGIN, true, managed(), settings -> settings.get("enabledPlugins"))
                .filter(enabled -> !enabled.place().startsWith("--"))
                .isPresent()) {
            return Optional.empty();
        }
        return find(name, true, managed(), section)
                .map(found -> new Switch(name, found.place(), "lift that, or to make kcp a managed plugin"));
    }

    /** The {@code env} of the settings overrides the environment. */
    private Optional<Switch> variable(String name) {
        for (ClientSettings.Source source : sources) {
            JsonValue env = source.settings().get("env");
            if (env.has(name)) {
                return Optional.of(new Switch("env." + name, source.name()))
                        .filter(_ -> isOn(env.get(name).text()));
            }
        }
        return user.variable(name)
                .filter(ClientSwitches::isOn)
                .map(_ -> new Switch(name, "the environment", "unset " + name + " where you start Claude Code"));
    }

    private List<ClientSettings.Source> managed() {
        return sources.stream().filter(Switch::isManaged).toList();
    }

    /** The strongest source that has the setting decides. */
    private static Optional<Switch> find(
            String name, boolean value, List<ClientSettings.Source> among, UnaryOperator<JsonValue> section) {
        return among.stream()
                .filter(source -> section.apply(source.settings()).has(name))
                .findFirst()
                .filter(source -> section.apply(source.settings()).get(name).isTrue() == value)
                .map(source -> new Switch(name, source.name()));
    }

    private static boolean isOn(String value) {
        return value.matches("(?i)1|true|yes|on");
    }
}
