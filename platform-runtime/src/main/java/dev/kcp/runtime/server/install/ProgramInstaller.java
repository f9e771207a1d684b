package dev.kcp.runtime.server.install;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.install.Installer;
import dev.kcp.api.job.Job;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Versions;
import dev.kcp.runtime.client.DaemonLink;
import dev.kcp.runtime.client.DaemonStopper;
import dev.kcp.runtime.plugin.Declarations;
import java.io.File;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Copies kcp into its home, and has the plugins register it. Each step replaces one file atomically, and
 * registering comes last, so an install that is cut short leaves the one before it working.
 */
public record ProgramInstaller(
        LocalInstallation installation, List<Declarations> plugins, List<Installer> installers, Steps steps) {
    private static final Duration HANDOVER_TIMEOUT = Duration.ofSeconds(15);

    /**
     * Installs, or brings an install up to date. Running it again changes nothing.
     *
     * @return the way to the installed version's daemon, unless a handover to it is still under way
     */
    public Optional<DaemonLink> install() throws IOException, InterruptedException {
        Invocation invocation = installation.invocation();
        App app = installation.app();
        Home home = invocation.home();
        for (Installer installer : installers) {
            installer.check(installation);
        }
        var versions = new Versions(home);
        if (Files.exists(versions.link()) && !Files.isSymbolicLink(versions.link())) {
            throw new BadInputException(versions.link() + " is in the way; move it, or set KCP_HOME to another folder");
        }
        if (home.root().toString().contains(File.pathSeparator)) {
            throw new BadInputException("Java cannot run from " + home.root()
                    + ", which has a colon in it; set KCP_HOME to another folder");
        }
        try (FileChannel lock = openLock(home);
                FileLock _ = acquire(lock)) {
            new OldVersions(home, app).removeUnused();
            App installed = versions.placeOf(app);
            // The steps draw the only bar, so the daemon is told of no terminal.
            DaemonStopper stopper = DaemonStopper.of(invocation.with("KCP_TERMINAL", ""), installed);
            boolean running = stopper.lock().isHeld();
            Optional<ProcessHandle> before = stopper.lock().holder();
            boolean fresh = !isComplete(installed);
            if (fresh) {
                copy(installed.root());
            }
            makeCaches(new StartupCaches(installed, home));
            steps.start("Registering kcp");
            PrivateFiles.createFolders(home.plugins());
            for (OwnedFile file : Declarations.files(plugins, OwnedFile.Role.SETTINGS)) {
                PrivateFiles.createFolders(home.root().resolve(file.folder()));
            }
            boolean switching = !versions.current().equals(Optional.of(installed));
            if (switching) {
                link(versions, installed);
            }
            LauncherScript.write(home, home.launcher());
            register();
            boolean ready = !running || !(fresh || switching) || handOver(stopper, before);
            return ready ? Optional.of(stopper.link()) : Optional.empty();
        } finally {
            steps.end();
        }
    }

    private FileLock acquire(FileChannel lock) throws IOException {
        FileLock free = lock.tryLock();
        if (free != null) {
            return free;
        }
        steps.start("Waiting for another install in this home");
        return lock.lock();
    }

    private void register() throws IOException {
        try {
            for (Installer installer : installers) {
                installer.install(installation);
            }
        } catch (IOException e) {
            throw new IOException(
                    "the program is in place, but could not be registered (" + Text.cause(e)
                            + "), so your agent may not load it; mend that, and install again",
                    e);
        }
    }

    /** The file whose lock is held while copies of the program are added or removed. */
    static FileChannel openLock(Home home) throws IOException {
        return FileChannel.open(PrivateFiles.touch(home.run().resolve("install.lock")), StandardOpenOption.WRITE);
    }

    /** The one step that puts a version in force. */
    private static void link(Versions versions, App installed) throws IOException {
        Path draft = versions.folder().resolve(".current");
        Files.deleteIfExists(draft);
        Files.createSymbolicLink(draft, versions.home().root().relativize(installed.root()));
        Files.move(draft, versions.link(), StandardCopyOption.ATOMIC_MOVE);
    }

    /** A daemon sees for itself that it has been replaced, and leaves between calls. The next takes up its jobs and ports. */
    private boolean handOver(DaemonStopper stopper, Optional<ProcessHandle> before)
            throws IOException, InterruptedException {
        steps.start("Handing over from the running daemon");
        if (!stopper.ended(before, HANDOVER_TIMEOUT)) {
            steps.warn("the daemon is still at work on a call, and hands over to this version after it;"
                    + " 'kcp daemon stop' ends it now");
            return false;
        }
        try {
            stopper.link().connect(Deadline.in(HANDOVER_TIMEOUT)).close();
            return true;
        } catch (SocketTimeoutException _) {
            steps.warn("the new daemon is still starting, and output passes through until it is up;"
                    + " if that lasts, run 'kcp doctor'");
            return false;
        } catch (IOException e) {
            throw new BadInputException("the new version is installed, but its daemon did not answer (" + Text.cause(e)
                    + "); run 'kcp doctor', or install the version before again");
        }
    }

    /** Whether every file of this program is there, at its size. The start-up caches differ from copy to copy. */
    private boolean isComplete(App installed) throws IOException {
        return files().stream()
                .allMatch(file -> FileStamp.of(installed.root().resolve(file)).size()
                        == FileStamp.of(installation.app().root().resolve(file)).size());
    }

    private void copy(Path target) throws IOException {
        Job.Progress progress = steps.start("Copying the program to " + installation.home());
        Path draft = target.resolveSibling(".draft");
        try {
            PrivateFiles.delete(draft);
            List<Path> files = files();
            for (int n = 0; n < files.size(); n++) {
                progress.report(n, files.size());
                copy(installation.app().root().resolve(files.get(n)), draft.resolve(files.get(n)));
            }
            PrivateFiles.delete(target);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new IOException(
                    "the program could not be copied (" + Text.cause(e) + "), so this version is not installed;"
                            + " make sure that " + installation.home() + " is writable and its disk has room",
                    e);
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        PrivateFiles.createFolders(requireNonNull(to.getParent()));
        Files.copy(from, to);
        Files.setPosixFilePermissions(
                to, PosixFilePermissions.fromString(Files.isExecutable(from) ? "rwx------" : "rw-------"));
    }

    private void makeCaches(StartupCaches caches) throws IOException, InterruptedException {
        if (!caches.areMade()) {
            caches.make(steps.start("Making the start-up caches"), StartupCaches.TIMEOUT)
                    .ifPresent(cause -> steps.warn("the start-up caches were not made (" + cause + "). "
                            + StartupCaches.EFFECT + "; to try again, install again"));
        }
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(installation.app().root())) {
            return all.filter(Files::isRegularFile)
                    .map(installation.app().root()::relativize)
                    .filter(file -> !file.startsWith("cache"))
                    .toList();
        }
    }
}
