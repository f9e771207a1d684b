package dev.kcp.testkit;

import dev.kcp.api.monitor.Balance;
import dev.kcp.api.monitor.Monitor;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The figures of a kcp that has done nothing. */
final class IdleMonitor implements Monitor {
    @Override
    public Balance savings(int days) {
        return new Balance(new Balance.Tally("", 0, 0, 0, 0, 0, 0, 0), null, List.of(), List.of(), List.of());
    }

    @Override
    public SessionFigures session(String sessionId) {
        return new SessionFigures(0, 0, 0, 0, 0, 0);
    }

    @Override
    public List<Cut> cuts(int offset, int limit) {
        return List.of();
    }

    @Override
    public Optional<String> shown(String originalId) {
        return Optional.empty();
    }

    @Override
    public List<PluginState> plugins(Path folder) {
        return List.of();
    }

    @Override
    public List<EventStages> pipeline(int days) {
        return List.of();
    }

    @Override
    public List<JobState> jobs() {
        return List.of();
    }
}
