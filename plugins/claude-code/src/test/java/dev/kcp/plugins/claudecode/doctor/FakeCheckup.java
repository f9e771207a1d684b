package dev.kcp.plugins.claudecode.doctor;

import dev.kcp.api.agent.Checkup;
import dev.kcp.api.hook.Session;
import dev.kcp.api.install.Installation;
import dev.kcp.api.tool.Caller;
import dev.kcp.testkit.FakeInstallation;
import java.util.Map;
import java.util.Optional;

/** A checkup of a home in which kcp has no receipt, with these counts by session. */
record FakeCheckup(Caller caller, Map<String, Long> results, Map<String, Long> cuts) implements Checkup {
    @Override
    public Installation installation() {
        return new FakeInstallation(caller, caller.userHome().resolve(".kcp"));
    }

    @Override
    public Optional<Probe> probe() {
        return Optional.empty();
    }

    @Override
    public boolean mayKeep(Session session) {
        return true;
    }

    @Override
    public Map<String, Long> resultsSeen(int days) {
        return results;
    }

    @Override
    public Map<String, Long> cutsCounted(int days) {
        return cuts;
    }
}
