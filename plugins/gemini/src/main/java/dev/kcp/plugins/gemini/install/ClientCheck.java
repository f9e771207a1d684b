package dev.kcp.plugins.gemini.install;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.kcp.api.install.Finding;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.gemini.client.GeminiFolders;
import dev.kcp.plugins.gemini.client.Names;
import dev.kcp.settings.SettingsFile;
import dev.kcp.settings.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds what in the client's settings keeps it from running kcp in the user's folder. */
final class ClientCheck {
    private record Layer(Path file, JsonNode json) {}

    private final Caller user;
    private final List<Finding> unreadable = new ArrayList<>();

    /** From the weakest to the strongest. */
    private final List<Layer> layers = new ArrayList<>();

    private final boolean isTrusted;

    ClientCheck(Caller user) {
        this.user = user;
        Path system =
                path("GEMINI_CLI_SYSTEM_SETTINGS_PATH", GeminiFolders.system().resolve(GeminiFolders.SETTINGS));
        Path own = GeminiFolders.home(user).resolve(GeminiFolders.SETTINGS);
        Path project = user.folder().resolve(".gemini").resolve(GeminiFolders.SETTINGS);
        layers.add(read(path("GEMINI_CLI_SYSTEM_DEFAULTS_PATH", system.resolveSibling("system-defaults.json"))));
        layers.add(read(own));
        layers.add(read(system));
        isTrusted = trustsFolder();
        if (isTrusted && !project.equals(own)) {
            layers.add(layers.size() - 1, read(project));
        }
    }

    /** The settings that switch kcp's hooks or its server off. */
    List<Finding> switches() {
        var findings = new ArrayList<Finding>();
        switchedOff("/hooksConfig/enabled")
                .ifPresent(file ->
                        findings.add(fault("hooks are switched off in " + file, "Set hooksConfig.enabled to true.")));
        for (Layer layer : layers) {
            if (namesKcp(layer.json().at("/hooksConfig/disabled"))) {
                findings.add(
                        fault("kcp's hooks are disabled in " + layer.file(), "Take kcp out of hooksConfig.disabled."));
            }
            if (namesKcp(layer.json().at("/mcp/excluded"))) {
                findings.add(fault("kcp's MCP server is excluded in " + layer.file(), "Take kcp out of mcp.excluded."));
            }
            JsonNode allowed = layer.json().at("/mcp/allowed");
            if (!allowed.isEmpty() && !namesKcp(allowed)) {
                findings.add(fault(
                        "kcp's MCP server is not among those allowed in " + layer.file(), "Add kcp to mcp.allowed."));
            }
        }
        layers.stream()
                .skip(2)
                .filter(layer -> layer.json().path("mcpServers").has(Names.KCP))
                .forEach(layer -> findings.add(Finding.warning(
                        Names.AGENT,
                        "an MCP server named kcp in " + layer.file() + " takes the place of yours",
                        "Nothing, if it runs 'kcp mcp'. Otherwise rename it.")));
        Layer enablement = read(GeminiFolders.home(user).resolve("mcp-server-enablement.json"));
        if (!enablement.json().path(Names.KCP).path("enabled").asBoolean(true)) {
            findings.add(fault("kcp's MCP server is disabled in " + enablement.file(), "Run: gemini mcp enable kcp"));
        }
        findings.addAll(unreadable);
        return findings;
    }

    /** The client runs the user's own hooks and servers, too, only in a folder that is trusted. */
    Optional<Finding> distrust() {
        return isTrusted
                ? Optional.empty()
                : Optional.of(Finding.warning(
                        Names.AGENT,
                        Names.TITLE + " does not trust " + user.folder()
                                + ", so it runs neither hooks nor MCP servers there",
                        "If you use it there, trust the folder when it asks, or with /permissions."));
    }

    /** Of the rules that cover the folder, the one with the longest path decides. */
    private boolean trustsFolder() {
        String forced = user.variable("GEMINI_CLI_TRUST_WORKSPACE").orElse("");
        if (forced.equals("false")
                || user.variable("GEMINI_RESTRICTED_MODE").orElse("").equals("true")) {
            return false;
        }
        if (forced.equals("true")
                || switchedOff("/security/folderTrust/enabled").isPresent()) {
            return true;
        }
        Path rules =
                path("GEMINI_CLI_TRUSTED_FOLDERS_PATH", GeminiFolders.home(user).resolve("trustedFolders.json"));
        return read(rules).json().properties().stream()
                .filter(this::coversFolder)
                .max(Comparator.comparingInt(rule -> rule.getKey().length()))
                .filter(rule -> rule.getValue().asText().startsWith("TRUST_"))
                .isPresent();
    }

    private boolean coversFolder(Map.Entry<String, JsonNode> rule) {
        String up = rule.getValue().asText().equals("TRUST_PARENT") ? ".." : "";
        return real(user.folder()).startsWith(real(Path.of(rule.getKey(), up).normalize()));
    }

    /** The file that has the last word on a switch, if that word is false. */
    private Optional<Path> switchedOff(String pointer) {
        return layers.reversed().stream()
                .filter(layer -> layer.json().at(pointer).isBoolean())
                .findFirst()
                .filter(layer -> !layer.json().at(pointer).booleanValue())
                .map(Layer::file);
    }

    private Layer read(Path file) {
        try {
            if (Files.isRegularFile(file)) {
                return new Layer(file, new SettingsFile(file, Syntax.JSON_WITH_COMMENTS, List.of(), List.of()).tree());
            }
        } catch (BadInputException e) {
            unreadable.add(fault(SettingsFile.cause(e), "Mend that line."));
        } catch (IOException _) {
            unreadable.add(Finding.warning(Names.AGENT, file + " cannot be read", "Check its permissions."));
        }
        return new Layer(file, MissingNode.getInstance());
    }

    private Path path(String variable, Path fallback) {
        return user.variable(variable).map(user.folder()::resolve).orElse(fallback);
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException _) {
            return path;
        }
    }

    private static boolean namesKcp(JsonNode list) {
        return list.valueStream().anyMatch(name -> name.asText().strip().equalsIgnoreCase(Names.KCP));
    }

    private static Finding fault(String detail, String fix) {
        return Finding.fault(Names.AGENT, detail, fix);
    }
}
