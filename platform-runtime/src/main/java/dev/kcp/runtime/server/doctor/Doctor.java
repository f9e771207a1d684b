package dev.kcp.runtime.server.doctor;

import dev.kcp.api.install.Client;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installer;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Versions;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.server.install.AgentInstallers;
import dev.kcp.runtime.server.install.LocalInstallation;
import dev.kcp.runtime.server.install.StartupCaches;
import dev.kcp.runtime.server.status.ConfigCheck;
import dev.kcp.runtime.store.Stores;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks everything between the agents and the stores, and says how to mend what is wrong. */
public record Doctor(
        App app,
        Home home,
        ConfigFile config,
        Stores stores,
        FaultLog faults,
        PluginHost host,
        ConfigCheck configCheck,
        HookCheck hooks) {
    public List<Finding> examine(Invocation caller) throws IOException {
        var installation =
                new LocalInstallation(caller, app, host.declarations(), Set.of(), OutputStream.nullOutputStream());
        var findings = new ArrayList<Finding>();
        var installers = new AgentInstallers(host.declarations(), installation);
        for (Installer installer : installers.toExamine()) {
            findings.addAll(installer.examine(installation));
        }
        for (Client found : installers.foundBeside(installers.toExamine())) {
            findings.add(Finding.ok(
                    found.agent(),
                    found.title() + " runs without kcp; to add it: kcp install --agent " + found.agent()));
        }

        findings.add(Finding.ok(
                "daemon",
                "version " + app.version() + ", process "
                        + ProcessHandle.current().pid() + slowStarts()));
        missingCaches().ifPresent(findings::add);
        findings.addAll(Finding.orOk(
                configCheck.mistakes().stream()
                        .map(mistake -> Finding.fault("config", mistake, "Edit that line."))
                        .toList(),
                "config",
                Files.exists(home.config()) ? home.config().toString() : "the defaults, with no config.yaml"));
        findings.addAll(Finding.orOk(
                stores.problems().stream()
                        .map(problem -> Finding.fault(
                                "stores",
                                problem,
                                "Make sure that " + home.data()
                                        + " is writable, its disk has room, and no other program holds the file."))
                        .toList(),
                "stores",
                "all three databases are sound and can be written"));
        stores.setAside().forEach(file -> findings.add(setAside(file)));
        findings.add(snapshots());
        findings.addAll(plugins(caller.folder()));
        findings.addAll(hooks.examine(installation, installers));
        List<String> recent = faults.recent().stream()
                .filter(line -> !FaultLog.isLateStart(line))
                .toList();
        if (!recent.isEmpty()) {
            findings.add(Finding.warning(
                    "faults",
                    Text.count(recent.size(), "fault") + " in the last day; the latest: " + recent.getLast(),
                    "Nothing, unless they go on. All are listed in "
                            + faults.file().path() + "."));
        }
        return findings;
    }

    private Optional<Finding> missingCaches() throws IOException {
        Optional<StartupCaches> caches = new Versions(home).current().map(copy -> new StartupCaches(copy, home));
        if (caches.isEmpty() || caches.get().areMade()) {
            return Optional.empty();
        }
        Path log = caches.get().log();
        return Optional.of(Finding.warning(
                "caches",
                "the start-up caches are missing: " + StartupCaches.EFFECT,
                "Run: " + Text.shellWord(home.launcher().toString()) + " install"
                        + (Files.exists(log) ? ". Why the last attempt failed is in " + log + "." : "")));
    }

    private String slowStarts() throws IOException {
        long late = faults.recent().stream().filter(FaultLog::isLateStart).count();
        return late == 0
                ? ""
                : "; in the last day, " + Text.count(late, "client") + " passed hooks through while it started";
    }

    private Finding snapshots() {
        if (!config.get(RuntimeSettings.SNAPSHOTS)) {
            return Finding.ok("backup", "snapshots are off, so only 'kcp backup' guards against a damaged archive");
        }
        return Finding.ok(
                "backup",
                stores.snapshots()
                                .newest()
                                .map(newest ->
                                        "the newest snapshot is from " + Times.day(Instant.ofEpochMilli(newest.time())))
                                .orElse("the first snapshot follows the first scan")
                        + "; 'kcp backup FILE' makes a copy for another disk");
    }

    private static Finding setAside(Path file) {
        String name = String.valueOf(file.getFileName());
        if (name.contains("replaced")) {
            return Finding.warning(
                    "stores", file + " was set aside by a restore", "Delete the file, once you miss nothing.");
        }
        return name.startsWith("index")
                ? Finding.warning(
                        "stores",
                        file + " was damaged and set aside; the index is rebuilt without it",
                        "Delete the file.")
                : Finding.warning(
                        "stores",
                        file
                                + " was damaged and set aside; kcp has saved what it could read of it or of a snapshot, and reads its sources again",
                        "If you miss something, run: kcp restore BACKUP. Then delete the file.");
    }

    private List<Finding> plugins(Path folder) {
        var findings = new ArrayList<Finding>();
        for (Plugins.Jar jar : host.current().jars()) {
            if (jar.state() == Plugins.State.FAILED) {
                findings.add(Finding.fault(
                        "plugins",
                        jar.id() + " is not running: " + jar.reason(),
                        jar.bundled()
                                ? "Run: kcp daemon stop. If it fails again, install kcp again."
                                : "Replace or remove " + jar.path() + "."));
            }
        }
        for (RunningPlugin plugin : host.current().running()) {
            if (plugin.isFaulty()) {
                findings.add(Finding.fault(
                        "plugins",
                        plugin.id() + " has had " + plugin.faultSummary(),
                        "Update the plugin, or run: kcp plugins disable " + plugin.id()
                                + ". 'kcp daemon stop' clears the count."));
            } else if (!plugin.faultSummary().isEmpty()) {
                findings.add(Finding.warning(
                        "plugins",
                        plugin.id() + " has had " + plugin.faultSummary(),
                        "Nothing, if the machine was busy. If it goes on, see 'kcp pipeline' for the stage's times."));
            }
            plugin.services()
                    .checkHealth(folder, _ -> true)
                    .forEach(fault -> findings.add(
                            fault.fix().isEmpty()
                                    ? Finding.ok(plugin.id(), fault.what())
                                    : Finding.fault(plugin.id(), fault.what(), fault.fix())));
        }
        List<String> running =
                host.current().running().stream().map(RunningPlugin::id).toList();
        return Finding.orOk(
                findings,
                "plugins",
                running.isEmpty() ? "none is running, so everything passes through" : String.join(", ", running));
    }
}
