package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.client.ToolNames;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Checks that Claude Code will load kcp in the caller's folder. */
record RegistrationCheck(Installation kcp) {
    private static final String CHECK = "install";

    List<Finding> run() throws IOException {
        var findings = new ArrayList<Finding>();
        Path userFile = ClientFolders.settings(kcp.caller());
        var plugin = new Marketplace(kcp);
        String install = "Run: " + kcp.installCommand();
        Path project = kcp.caller().folder().resolve(".claude");
        List<Path> files = Stream.concat(
                        Stream.of(userFile, project.resolve("settings.json"), project.resolve("settings.local.json")),
                        ClientFolders.MANAGED.stream().map(folder -> folder.resolve("managed-settings.json")))
                .distinct()
                .toList();
        boolean registered = false;
        for (Path file : files) {
            try {
                var settings = new ClaudeSettings(file);
                registered |= file.equals(userFile) && settings.registers(plugin.folder());
                if (file.equals(userFile) && !registered) {
                    findings.add(Finding.fault(CHECK, whyNotLoaded(settings, file, plugin.folder()), install));
                } else if (file.equals(userFile) && !settings.allows(ToolNames.KCP_PREFIX + "kcp_show")) {
                    findings.add(Finding.warning(
                            CHECK,
                            "the tool that reads back what was cut (kcp_show) is not pre-approved, so each use will ask",
                            install));
                }
            } catch (BadInputException e) {
                findings.add(Finding.fault(
                        CHECK,
                        String.valueOf(e.getMessage()).replaceFirst("; mend it.*", ""),
                        "Mend that line; the client ignores a file that it cannot read."));
            } catch (AccessDeniedException _) {
                // Then the client, which runs as the same user, cannot read it either.
            }
        }
        List<OldEntries> old = registered ? OldEntries.of(kcp.caller()) : List.of();
        if (!old.isEmpty()) {
            findings.add(Finding.warning(
                    CHECK,
                    "still registered beside kcp: " + OldEntries.describe(old),
                    install + " " + Retirement.FLAG.name()));
        }
        if (registered && !(Files.isExecutable(kcp.launcher()) && plugin.isIntact())) {
            findings.add(Finding.fault(
                    CHECK, "the launcher, or a file under " + plugin.folder() + ", is missing or changed", install));
        }
        return Finding.orOk(findings, CHECK, "registered in " + userFile);
    }

    private static String whyNotLoaded(ClaudeSettings settings, Path file, Path marketplace) {
        return Marketplace.registeredIn(settings)
                .filter(folder -> !folder.equals(marketplace))
                .map(folder -> file + " has Claude Code load kcp from " + folder + ", not from " + marketplace)
                .orElse("kcp is not registered and enabled in " + file);
    }
}
