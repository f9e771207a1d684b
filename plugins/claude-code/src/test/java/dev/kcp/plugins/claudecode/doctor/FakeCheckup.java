package dev.kcp.plugins.claudecode.doctor;

import dev.kcp.api.agent.Checkup;
import dev.kcp.api.hook.Session;
import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.tool.Caller;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A checkup of a home in which kcp has no receipt, with these counts by session. */
record FakeCheckup(Caller caller, Map<String, Long> results, Map<String, Long> cuts) implements Checkup, Installation {
    @Override
    public Installation installation() {
        return this;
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

    @Override
    public Path home() {
        return caller.userHome().resolve(".kcp");
    }

    @Override
    public Path launcher() {
        return home().resolve("bin/kcp");
    }

    @Override
    public String version() {
        return "1.0.0";
    }

    @Override
    public String installCommand() {
        return "kcp install";
    }

    @Override
    public List<String> readOnlyTools() {
        return List.of();
    }

    @Override
    public void writeLauncher(Path file) {
        throw new AssertionError("a check writes nothing");
    }

    @Override
    public boolean agrees(Installer.Flag flag, String question) {
        return false;
    }

    @Override
    public String run(String... words) {
        return "";
    }
}
