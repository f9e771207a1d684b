package dev.kcp.runtime.server.doctor;

import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.Checkup;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.pipeline.OutputCutter;
import dev.kcp.runtime.pipeline.Pipelines;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.server.install.AgentInstallers;
import dev.kcp.runtime.server.install.LocalInstallation;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Has each agent check that its hooks work. */
public record HookCheck(
        ConfigFile config, PluginHost host, Pipelines pipelines, OutputCutter cutter, UsageCounters usage) {
    private record HostedCheckup(
            Installation installation, Optional<Probe> probe, StoragePolicy policy, UsageCounters usage)
            implements Checkup {
        @Override
        public boolean mayKeep(Session session) {
            return policy.admits(session);
        }

        @Override
        public Map<String, Long> resultsSeen(int days) {
            return bySession(days, UsageCounters.Counts::results);
        }

        @Override
        public Map<String, Long> cutsCounted(int days) {
            return bySession(days, UsageCounters.Counts::cuts);
        }

        private Map<String, Long> bySession(int days, ToLongFunction<UsageCounters.Counts> figure) {
            return usage.bySession(days).entrySet().stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, session -> figure.applyAsLong(session.getValue())));
        }
    }

    List<Finding> examine(LocalInstallation installation, AgentInstallers installers) throws IOException {
        Invocation caller = installation.invocation();
        Optional<Finding> idle = whyAllPassesThrough(caller);
        var findings = new ArrayList<>(idle.stream().toList());
        boolean asShipped = host.current().jars().stream().allMatch(Plugins.Jar::bundled)
                && !Files.exists(caller.home().config());
        for (Agent agent : cutter.agents().running()) {
            if (!installers.expects(agent.name())) {
                continue;
            }
            Path scratch = Files.createTempDirectory(caller.home().run(), "probe");
            try {
                Optional<Checkup.Probe> probe = idle.isPresent()
                        ? Optional.empty()
                        : Optional.of(new OutputProbe(cutter.originals(), scratch, asShipped));
                findings.addAll(agent.examine(new HostedCheckup(installation, probe, cutter.policy(), usage)));
            } finally {
                PrivateFiles.delete(scratch);
            }
        }
        return findings;
    }

    private Optional<Finding> whyAllPassesThrough(Invocation caller) {
        if (config.current().syntaxError() != null) {
            return warning("everything passes through while the config cannot be read", "Mend the config.");
        }
        if (!cutter.policy().admits(cutter.agents().callerOf(caller).session())) {
            return warning(
                    "kcp passes everything through here, and keeps nothing",
                    "Nothing, if you excluded this project or forgot this session; run doctor elsewhere to test the hooks.");
        }
        if (cutter.agents().running().isEmpty()) {
            return warning(
                    "no running plugin answers an agent's hooks, so everything passes through",
                    "See 'kcp plugins list'.");
        }
        return pipelines.current().stagesOf(ToolOutput.class).on().isEmpty()
                ? warning(
                        "no stage shapes output, so all of it passes through",
                        "See 'kcp plugins list' and 'kcp pipeline'.")
                : Optional.empty();
    }

    private static Optional<Finding> warning(String detail, String fix) {
        return Optional.of(Finding.warning("hooks", detail, fix));
    }
}
