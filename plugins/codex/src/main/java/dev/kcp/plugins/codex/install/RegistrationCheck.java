package dev.kcp.plugins.codex.install;

import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.settings.SettingsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Checks that the client's files name kcp, and that nothing in them keeps it from running. */
record RegistrationCheck(Installation kcp, Path folder) {
    private static final String CHECK = "codex";

    List<Finding> run() {
        try {
            var config = new ConfigFile(configFile());
            var findings = new ArrayList<Finding>();
            server(config).ifPresent(findings::add);
            if (config.isFalse("features", "hooks")
                    || (config.get("features", "hooks") == null && config.isFalse("features", "codex_hooks"))) {
                findings.add(Finding.warning(
                        CHECK,
                        "Codex's hooks are switched off in " + configFile(),
                        "Set hooks = true under [features]."));
            }
            findings.addAll(hooks(config, new HooksFile(hooksFile())));
            return Finding.orOk(findings, CHECK, "the MCP server and trusted hooks are registered in " + folder);
        } catch (BadInputException e) {
            return List.of(Finding.fault(CHECK, SettingsFile.cause(e), "Mend that line."));
        } catch (IOException e) {
            return List.of(Finding.fault(
                    CHECK,
                    "the settings in " + folder + " cannot be read: " + Text.cause(e),
                    "Check their permissions."));
        }
    }

    private Optional<Finding> server(ConfigFile config) {
        return switch (config.owner(kcp)) {
            case NOBODY -> Optional.of(Finding.fault(CHECK, "kcp's MCP server is not in " + configFile(), reinstall()));
            case OTHER_INSTALL ->
                Optional.of(Finding.fault(CHECK, configFile() + " starts another copy of kcp", reinstall()));
            case USER ->
                Optional.of(Finding.warning(
                        CHECK,
                        "Your own MCP server \"kcp\" in " + configFile() + " is left as it is",
                        "To have kcp's instead, remove it. " + reinstall()));
            case THIS_INSTALL ->
                config.isFalse("mcp_servers", "kcp", "enabled")
                        ? Optional.of(Finding.warning(
                                CHECK,
                                "kcp's MCP server is disabled in " + configFile(),
                                "Remove enabled = false under [mcp_servers.kcp]."))
                        : Optional.empty();
        };
    }

    /** The client skips a hook that is not trusted. Only it can tell whether a recorded hash is still the hook's. */
    private List<Finding> hooks(ConfigFile config, HooksFile hooks) throws IOException {
        var missing = new ArrayList<String>();
        var disabled = new ArrayList<String>();
        var untrusted = new ArrayList<String>();
        for (HookEntry entry : HookEntry.ALL) {
            Optional<HooksFile.Position> position = hooks.find(entry, HookEntry.command(kcp));
            if (position.isEmpty()) {
                missing.add(entry.event());
                continue;
            }
            String place = ":" + entry.label() + ":" + position.get().group() + ":"
                    + position.get().handler();
            List<String> keys = List.of(hooksFile() + place, folder.toRealPath().resolve(HooksFile.NAME) + place);
            if (keys.stream().anyMatch(key -> config.isFalse("hooks", "state", key, "enabled"))) {
                disabled.add(entry.event());
            } else if (keys.stream().allMatch(key -> config.get("hooks", "state", key, "trusted_hash") == null)) {
                untrusted.add(entry.event());
            }
        }
        var findings = new ArrayList<Finding>();
        if (!missing.isEmpty()) {
            findings.add(Finding.fault(CHECK, hooksFile() + " lacks " + describe(missing), reinstall()));
        }
        if (!disabled.isEmpty()) {
            findings.add(Finding.warning(
                    CHECK, "Codex has disabled " + describe(disabled), "Start codex, type /hooks, and enable them."));
        }
        if (!untrusted.isEmpty()) {
            findings.add(Finding.warning(
                    CHECK,
                    "Codex skips " + describe(untrusted) + " until you trust them",
                    "Start codex, type /hooks, and review them."));
        }
        return findings;
    }

    private static String describe(List<String> events) {
        return "kcp's hooks" + (events.size() == HookEntry.ALL.size() ? "" : " for " + String.join(", ", events));
    }

    private String reinstall() {
        return "Run: " + kcp.installCommand() + " --agent codex";
    }

    private Path configFile() {
        return folder.resolve(ConfigFile.NAME);
    }

    private Path hooksFile() {
        return folder.resolve(HooksFile.NAME);
    }
}
