package dev.kcp.runtime.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.job.Job;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.plugin.job.JobThread;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class GuardTest {
    private static final Duration AMPLE = Duration.ofMinutes(1);

    private final List<String> log = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.EPOCH;
    private final Guard guard = new Guard("team", getClass().getClassLoader(), () -> now, log::add);

    @Test
    void aPartThatHangsTwiceRestsForAMinuteAndTheOthersGoOn() throws Exception {
        var never = new CountDownLatch(1);
        guard.attempt("chunker", Duration.ZERO, Guard.callable(never::await));
        guard.attempt("chunker", Duration.ZERO, Guard.callable(never::await));

        assertThatThrownBy(() -> guard.call("chunker", AMPLE, () -> "ran")).hasMessage("is resting after it hung");
        assertThat(guard.attempt("chunker", AMPLE, () -> "ran")).isEmpty();
        assertThat(guard.attempt("retriever", AMPLE, () -> "ran")).contains("ran");
        assertThat(guard.faultSummary()).isEqualTo("2 missed deadlines; the last: its chunker took over 0 ms");
        assertThat(guard.isFaulty()).isTrue();
    }

    @Test
    void aStageThatIsLateOnceIsNotFaultyAndOneThatThrowsIs() {
        var stage = new GuardedStage<>(
                new Stage<>("slow", ToolOutput.class, 1, _ -> Outcome.none()),
                "team",
                getClass().getClassLoader(),
                () -> now,
                guard);

        stage.wasLate(Duration.ofMillis(400), true, 0);
        assertThat(guard.isFaulty() || stage.isSuspended()).isFalse();
        assertThat(guard.faultSummary()).isEqualTo("1 missed deadline; the last: stage slow took over 400 ms");

        stage.threw(new IllegalStateException("no"), 0);
        assertThat(guard.isFaulty()).isTrue();
        assertThat(guard.faultSummary())
                .startsWith("1 fault; the last: stage slow threw")
                .contains("; and 1 missed deadline");
    }

    @Test
    void aRestEndsAfterAMinuteAndAnAnswerClearsTheMisses() {
        var breaker = new CircuitBreaker(() -> now);
        breaker.missed();
        breaker.answered();
        breaker.missed();
        assertThat(breaker.isSuspended()).isFalse();

        breaker.missed();
        assertThat(breaker.isSuspended()).isTrue();
        now = now.plusSeconds(61);
        assertThat(breaker.isSuspended()).isFalse();
    }

    @Test
    void onlyTheFirstTenFaultsAreLogged() {
        for (int n = 0; n < 12; n++) {
            guard.attempt("chunker", AMPLE, () -> null);
        }
        assertThat(log).hasSize(10).allMatch(line -> line.startsWith("plugin team: its chunker threw"));
        assertThat(guard.faultSummary()).startsWith("12 faults");
    }

    @Test
    void anotherPluginsServiceRunsOnAnotherThreadAndThrowsWhatItThrows() throws Exception {
        Callable<Thread> thread = Thread::currentThread;
        Closeable broken = () -> {
            throw new IOException("no model");
        };
        Closeable proxy = ServiceProxy.of(Closeable.class, broken, guard);

        assertThat(ServiceProxy.of(Callable.class, thread, guard).call()).isNotSameAs(Thread.currentThread());
        assertThatThrownBy(proxy::close).isExactlyInstanceOf(IOException.class).hasMessage("no model");
        assertThat(proxy)
                .isEqualTo(ServiceProxy.of(Closeable.class, broken, guard))
                .isNotEqualTo(broken);
        assertThat(log).isEmpty();
    }

    @Test
    void aServiceThatHasHungFailsItsCallerWithOneLine() {
        var never = new CountDownLatch(1);
        guard.attempt("Runnable.run", Duration.ZERO, Guard.callable(never::await));
        guard.attempt("Runnable.run", Duration.ZERO, Guard.callable(never::await));

        assertThatThrownBy(ServiceProxy.of(Runnable.class, () -> {}, guard)::run)
                .isInstanceOf(StorageException.class)
                .hasMessage("Runnable.run of the plugin team is resting after it hung");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aJobsCallsKeepItsLowPriorityAndNoThreadForStagesInheritsIt() throws Exception {
        PluginThreads.prepare();
        PluginThreads.renew();
        int normal = niceness();
        var ofTheCall = new CompletableFuture<Integer>();
        var ofAStage = new FutureTask<>(GuardTest::niceness);
        var job = new JobThread(
                new Job("low", Duration.ofDays(1), false, _ -> {
                    ofTheCall.complete(guard.call("chunker", AMPLE, GuardTest::niceness));
                    PluginThreads.inForeground(ofAStage);
                }),
                getClass().getClassLoader(),
                log::add,
                () -> {});
        job.start();
        job.runAndWait(Deadline.in(AMPLE));
        job.stop(Deadline.in(AMPLE));

        assertThat(ofTheCall).isCompletedWithValue(Math.min(19, normal + 10));
        assertThat(ofAStage.get()).isEqualTo(normal);
        assertThat(guard.call("retriever", AMPLE, GuardTest::niceness)).isEqualTo(normal);
    }

    /** The 19th field of proc_pid_stat(5). The second is the thread's name, in brackets. */
    private static int niceness() throws IOException {
        String stat = Files.readString(Path.of("/proc/thread-self/stat"));
        return Integer.parseInt(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[16]);
    }
}
