package dev.kcp.runtime.server.install;

import dev.kcp.api.job.Job;
import java.time.Duration;

/** Shows the user what an install is doing. A step lasts until the next starts. */
public interface Steps {
    /** Starts a step that reports its own progress. */
    Job.Progress start(String title);

    /** Starts a step whose progress is the share of its time that has passed. */
    void start(String title, Duration limit);

    /** Ends the step, so that something else can be printed or asked. */
    void end();

    /** Ends the step with a problem that the install outlives. */
    void warn(String problem);
}
