package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.install.Finding;
import dev.kcp.api.project.Project;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientVersion;
import dev.kcp.plugins.claudecode.hook.RivalHooks;
import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says what works with the user's Claude Code, by its version and its settings, and how to get the rest. */
final class ClientCheck {
    private static final String CHECK = "client";

    private final InstalledClient client;
    private final ClientSettings settings;

    ClientCheck(Caller user) {
        client = new InstalledClient(user);
        // An install has no stores in which to look a project up, so the folder stands for it.
        settings = new ClientSettings(user, folder -> new Project(folder, Set.of(folder)), Jackson::parse);
    }

    List<Finding> run() throws IOException {
        var switches = new ClientSwitches(settings.caller(), settings.read());
        List<Finding> blocked = switches.againstHooks().stream()
                .map(found ->
                        Finding.fault(CHECK, found + " keeps kcp's hooks and its mod from running", found.remedy()))
                .toList();
        if (!blocked.isEmpty()) {
            return blocked;
        }
        ClientVersion version = client.version().orElse(null);
        String name = version == null ? "Claude Code" : "Claude Code " + version;
        if (version != null && version.isBefore(ClientVersion.HOOKS)) {
            return List.of(Finding.warning(
                    CHECK,
                    name + " does not run kcp's hooks: search works, but nothing is cut and no hint is given",
                    ClientVersion.UPDATE));
        }
        if (version != null && version.isBefore(ClientVersion.REPLACEMENTS)) {
            return List.of(Finding.warning(
                    CHECK,
                    name + " ignores a hook's replacement: search and hints work, but nothing is cut",
                    ClientVersion.UPDATE));
        }
        if (version != null && version.isBefore(ClientVersion.MODS)) {
            return withoutMod(name + " runs no mods", ClientVersion.UPDATE);
        }
        Optional<ClientSwitches.Switch> policy = switches.againstMods();
        if (policy.isPresent()) {
            return withoutMod(policy.get() + " blocks kcp's mod", policy.get().remedy());
        }
        return List.of(Finding.ok(
                CHECK,
                version == null
                        ? "Claude Code's version is unknown; all of kcp works from " + ClientVersion.MODS + " on"
                        : name + " runs all of kcp"));
    }

    private List<Finding> withoutMod(String cause, String fix) {
        Finding lost =
                Finding.warning(CHECK, cause + ": successes are cut, but " + ClientVersion.LOST_WITHOUT_MOD, fix);
        Stream<Finding> rivals = RivalHooks.all(settings).stream().distinct().map(ClientCheck::about);
        return Stream.concat(Stream.of(lost), rivals).toList();
    }

    private static Finding about(RivalHooks.Rival rival) {
        String effect = ", so without the mod kcp cuts no result of "
                + (rival.matcher().matches("\\*?") ? "any tool" : Text.oneLine(rival.matcher(), 100));
        return rival.isKnown()
                ? Finding.warning(
                        CHECK,
                        "a PostToolUse hook in " + rival.source() + " may replace output" + effect,
                        "Narrow that hook's matcher, or mark it \"async\": true if it only watches.")
                : Finding.warning(
                        CHECK,
                        "the hooks in " + rival.source() + " cannot be read and may replace output" + effect,
                        "Make it valid JSON in UTF-8, or give a plugin as a folder.");
    }
}
