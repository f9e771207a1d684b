package dev.kcp.runtime.server.cli;

import static java.util.stream.Collectors.joining;

import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.server.maintenance.BackgroundJobs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The daemon's half of {@code kcp daemon status}. */
@Command(hidden = true)
public final class DaemonStatusCommand implements Callable<Integer> {
    record Status(boolean running, long pid, String version, Path home, List<JobState> jobs) {}

    record JobState(String name, String progress, String failure) {}

    private final App app;
    private final Home home;
    private final BackgroundJobs background;
    private final Console console;

    @Mixin
    final JsonOption json = new JsonOption();

    public DaemonStatusCommand(App app, Home home, BackgroundJobs background, Console console) {
        this.app = app;
        this.home = home;
        this.background = background;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        List<JobState> jobs = background.all().stream()
                .map(job -> new JobState(job.job().name(), job.progress(), job.failure()))
                .toList();
        var status = new Status(true, ProcessHandle.current().pid(), app.version(), home.root(), jobs);
        String notable = jobs.stream()
                .filter(job -> !job.progress().isEmpty() || !job.failure().isEmpty())
                .map(job -> "\n  " + job.name() + ": "
                        + (job.progress().isEmpty() ? "its last run failed: " + job.failure() : job.progress()))
                .collect(joining());
        console.print(
                json.wanted,
                status,
                "Running: kcp " + status.version() + ", process " + status.pid() + ", in " + status.home() + notable);
        return 0;
    }
}
