package dev.kcp.runtime.server.install;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.install.Installer;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Versions;
import dev.kcp.runtime.client.DaemonStopper;
import dev.kcp.runtime.plugin.Declarations;
import java.io.File;
import java.io.IOException;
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
public record ProgramInstaller(LocalInstallation installation, List<Declarations> plugins) {
    private static final Duration HANDOVER_TIMEOUT = Duration.ofSeconds(15);

    /**
     * Installs, or brings an install up to date. Running it again changes nothing.
     *
     * @return false if a daemon of the version before is still at work on a call
     */
    public boolean install() throws IOException, InterruptedException {
        Invocation invocation = installation.invocation();
        App app = installation.app();
        Home home = invocation.home();
        for (Installer installer : Declarations.installers(plugins)) {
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
                FileLock _ = lock.lock()) {
            new OldVersions(home, app).removeUnused();
            App installed = versions.placeOf(app);
            DaemonStopper stopper = DaemonStopper.of(invocation, installed);
            boolean running = stopper.lock().isHeld();
            Optional<ProcessHandle> before = stopper.lock().holder();
            boolean fresh = !isComplete(installed);
            if (fresh) {
                copy(installed.root());
            }
            makeCaches(installed.root());
            PrivateFiles.createFolders(home.plugins());
            for (OwnedFile file : Declarations.files(plugins, OwnedFile.Role.SETTINGS)) {
                PrivateFiles.createFolders(home.root().resolve(file.folder()));
            }
            boolean switching = !versions.current().equals(Optional.of(installed));
            if (switching) {
                link(versions, installed);
            }
            LauncherScript.write(home, home.launcher());
            for (Installer installer : Declarations.installers(plugins)) {
                installer.install(installation);
            }
            return !running || !(fresh || switching) || handOver(stopper, before);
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
    private static boolean handOver(DaemonStopper stopper, Optional<ProcessHandle> before)
            throws IOException, InterruptedException {
        if (!stopper.ended(before, HANDOVER_TIMEOUT)) {
            return false;
        }
        try {
            stopper.link().connect(Deadline.in(HANDOVER_TIMEOUT)).close();
            return true;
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
        Path draft = target.resolveSibling(".draft");
        PrivateFiles.delete(draft);
        for (Path file : files()) {
            PrivateFiles.createFolders(requireNonNull(draft.resolve(file).getParent()));
            Files.copy(installation.app().root().resolve(file), draft.resolve(file));
            Files.setPosixFilePermissions(
                    draft.resolve(file),
                    PosixFilePermissions.fromString(
                            Files.isExecutable(installation.app().root().resolve(file)) ? "rwx------" : "rw-------"));
        }
        PrivateFiles.delete(target);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** The caches hold the jars' paths, so they are made in place, and again after a move. Without them kcp only starts more slowly. */
    private static void makeCaches(Path target) throws IOException, InterruptedException {
        Path madeIn = target.resolve("cache/made-in");
        if (Files.exists(madeIn) && Files.readString(madeIn).equals(target.toRealPath() + "\n")) {
            return;
        }
        new ProcessBuilder(target.resolve("libexec/make-caches").toString())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectErrorStream(true)
                .start()
                .waitFor();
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
