package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.plugin.job.JobThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One version of a jar file, as a private copy: the original may be overwritten while its classes still load. A bundled one never is, and is only linked. */
final class PluginJar {
    /** A file in one of the plugin folders, as it is now. */
    record Source(Path path, boolean bundled, FileStamp stamp) {
        /** Of jars with one id, a dropped-in one wins over a bundled one, and a newer over an older. */
        static final Comparator<Source> PRECEDENCE = Comparator.comparing(Source::bundled)
                .thenComparing(source -> source.stamp().modified(), Comparator.reverseOrder());
    }

    private final Source source;
    private final Path copy;
    private JarDescriptor descriptor;
    private String failure = "";
    private String remark = "";
    private boolean awaitsStorage;
    private @Nullable RunningPlugin running;

    /** Copies the file into {@code folder}, and reads who it is. */
    PluginJar(Source source, Path folder) {
        this.source = source;
        this.copy = folder.resolve(PluginFiles.jarName(source.path()));
        try {
            PrivateFiles.createFolders(folder);
            if (PluginFiles.suffix(source.path()).equals(".zip")) {
                PluginFiles.repack(source.path(), copy);
            } else if (source.bundled()) {
                Files.createSymbolicLink(copy, source.path());
            } else {
                Files.copy(source.path(), copy);
            }
            descriptor = JarDescriptor.read(copy);
        } catch (IOException | RuntimeException e) {
            descriptor = JarDescriptor.byName(copy);
            failure = "it is not a readable jar (" + Text.cause(e) + "); copy it again";
        }
    }

    String id() {
        return descriptor.getPluginId();
    }

    Path copy() {
        return copy;
    }

    JarDescriptor descriptor() {
        return descriptor;
    }

    Source source() {
        return source;
    }

    boolean hasFailed() {
        return !failure.isEmpty();
    }

    /** Whether its classes outlast a stop. */
    boolean isNative() {
        return descriptor.isNative();
    }

    /** Whether it failed for want of a database, and is worth another try. */
    boolean awaitsStorage() {
        return awaitsStorage;
    }

    boolean isRunning() {
        return running != null;
    }

    /** Unless it has failed already, {@link #awaitStart} must follow. */
    void beginStart(Pf4jManager manager) {
        try {
            manager.begin(copy, descriptor);
        } catch (PluginRefusedException e) {
            fail(e);
        }
    }

    void awaitStart(Pf4jManager manager) {
        try {
            Pf4jManager.Started started = manager.await(id());
            running = started.plugin();
            remark = started.remark();
        } catch (PluginRefusedException e) {
            fail(e);
        }
    }

    /** Checks the tools of a plugin that is published by now, and starts its jobs. A tool that is ill-formed fails the plugin. */
    void finishStart(Pf4jManager manager, Runnable published) {
        try {
            if (running != null) {
                var _ = running.bindTools();
                running.jobs().forEach(JobThread::start);
            }
        } catch (Guard.Failure e) {
            fail(PluginRefusedException.notStarted(e));
            stop(manager, published);
        }
    }

    private void fail(PluginRefusedException refusal) {
        awaitsStorage = refusal.isTransient();
        failure = String.valueOf(refusal.getMessage());
    }

    /** Takes the plugin out of use; {@code published} runs before it is stopped, so that no new call reaches it. */
    void stop(Pf4jManager manager, Runnable published) {
        if (running != null) {
            running = null;
            published.run();
            manager.unloadPlugin(id());
        }
    }

    void deleteCopy(Pf4jManager manager) {
        try {
            manager.release(copy);
            PrivateFiles.delete(requireNonNull(copy.getParent()));
        } catch (IOException _) {
            // The next daemon clears the folder.
        }
    }

    /** Takes the jar that runs, or will run, for this id, if any. */
    Plugins.Jar describe(boolean disabled, Optional<PluginJar> chosen) {
        Plugins.State state = Plugins.State.STARTING;
        String reason = "";
        if (running != null) {
            state = Plugins.State.RUNNING;
            reason = remark;
        } else if (disabled) {
            state = Plugins.State.DISABLED;
            reason = "to switch it on: kcp plugins enable " + id();
        } else if (hasFailed()) {
            state = Plugins.State.FAILED;
            reason = failure;
        } else if (chosen.isPresent() && !chosen.get().equals(this)) {
            state = Plugins.State.REPLACED;
            reason = "by " + chosen.get().source.path();
        }
        return new Plugins.Jar(
                id(),
                descriptor.getVersion(),
                descriptor.getPluginDescription(),
                source.path(),
                source.bundled(),
                state,
                reason,
                running);
    }
}
