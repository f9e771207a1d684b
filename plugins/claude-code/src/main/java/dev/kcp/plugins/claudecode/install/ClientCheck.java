package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.project.Project;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.client.ClientVersion;
import dev.kcp.plugins.claudecode.hook.RivalHooks;
import dev.kcp.plugins.claudecode.hook.RivalMods;
import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what works with the user's Claude Code, by its version and its settings, and how to get the rest. */
final class ClientCheck {
    static final String CHECK = "client";

    /**
     * What the client knows kcp by.
     *
     * @param marketplace the folder that the plugin is loaded from
     */
    record Installed(Path marketplace, Path launcher, List<String> readOnlyTools) {}

    private final Installed kcp;
    private final InstalledClient client;
    private final ClientSettings settings;

    ClientCheck(Caller user, Installed kcp) {
        this.kcp = kcp;
        client = new InstalledClient(user);
        // An install has no stores in which to look a project up, so the folder stands for it.
        settings = new ClientSettings(user, folder -> new Project(folder, Set.of(folder)), Jackson::parse);
    }

    static ClientCheck of(Installation kcp) {
        return new ClientCheck(
                kcp.caller(), new Installed(new Marketplace(kcp).folder(), kcp.launcher(), kcp.readOnlyTools()));
    }

    /** Names every blocker at once, so that one request to an administrator is enough. */
    List<Finding> run() throws IOException {
        List<ClientSettings.Source> sources = settings.read();
        var switches = new ClientSwitches(settings.caller(), sources);
        Optional<ClientVersion> version = client.version();
        var findings = new ArrayList<Finding>();
        List<Switch> againstPlugin = new PluginPolicy(sources, kcp.marketplace()).against();
        findings.addAll(faults(againstPlugin, "keeps Claude Code from loading kcp"));
        findings.addAll(faults(switches.againstHooks(), "keeps kcp's hooks and its mod from running"));
        if (findings.isEmpty()) {
            findings.addAll(limits(switches, version.orElse(null)));
        }
        findings.addAll(faults(
                new ServerPolicy(settings.caller(), sources, kcp.launcher(), ClientFolders.MANAGED).against(),
                "keeps the MCP server of kcp's plugin from starting, which its tools and most hooks need"));
        findings.addAll(new ToolPolicy(sources, kcp.readOnlyTools()).findings());
        return Finding.orOk(
                findings,
                CHECK,
                version.map(known -> "Claude Code " + known + " runs all of kcp")
                        .orElse("Claude Code's version is unknown; all of kcp works from " + ClientVersion.MODS
                                + " on"));
    }

    private static List<Finding> faults(List<Switch> switches, String effect) {
        return switches.stream()
                .map(found -> Finding.fault(CHECK, found + " " + effect, found.remedy()))
                .toList();
    }

    /** What is lost although kcp is loaded and its hooks may run. */
    private List<Finding> limits(ClientSwitches switches, @Nullable ClientVersion version) {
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
        Optional<Switch> policy = switches.againstMods();
        if (policy.isPresent()) {
            return withoutMod(policy.get() + " blocks kcp's mod", policy.get().remedy());
        }
        Stream<Finding> rivals = RivalMods.all(settings).stream()
                .map(
                        rival -> Finding.warning(
                                CHECK,
                                "the mod " + rival.module() + " handles " + rival.event() + ", and so may "
                                        + rival.effect(),
                                "Nothing, if /kcp shows cuts and folds in a session. Otherwise disable that plugin in /plugin."));
        return Stream.concat(aboutFolds(switches).stream(), rivals).toList();
    }

    private static Optional<Finding> aboutFolds(ClientSwitches switches) {
        return switches.organisation()
                .map(place -> Finding.warning(
                        CHECK,
                        "with an organisation's settings, as in " + place
                                + ", Claude Code keeps compactions from a user's mod: results are cut, but not folded",
                        "Nothing that you can change; the rest of kcp works."))
                .or(() -> switches.againstFolds()
                        .map(found -> Finding.warning(CHECK, found + " keeps kcp from folding", found.remedy())))
                .or(() -> switches.againstAutomaticFolds()
                        .map(found -> Finding.warning(
                                CHECK, found + " lets kcp fold only at /compact and /kcp fold", found.remedy())));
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
