package dev.kcp.runtime.server.install;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Versions;
import dev.kcp.runtime.client.DaemonStopper;
import dev.kcp.runtime.plugin.PluginFiles;
import dev.kcp.runtime.store.sqlite.DatabaseFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Deletes what kcp made, by name. {@code KCP_HOME} may be any folder, so nothing is assumed to be ours by its place. */
record InstalledFiles(Home home) {
    private static final Pattern VERSION = Pattern.compile("\\.draft|\\d+\\.\\d+\\.\\d+\\S*-\\d+");

    /** The installed copies of the program. */
    List<App> versions() throws IOException {
        return named(versionsFolder(), VERSION).stream()
                .filter(Files::isDirectory)
                .map(App::new)
                .toList();
    }

    private Path versionsFolder() {
        return new Versions(home).folder();
    }

    /** Removes all copies of the program. Their launchers go before the daemon does, or a live session would start it again. */
    void removeVersions(DaemonStopper daemon) throws IOException, InterruptedException {
        Path link = new Versions(home).link();
        if (Files.isSymbolicLink(link)) {
            Files.delete(link);
        }
        List<App> copies = versions();
        for (App copy : copies) {
            Files.deleteIfExists(copy.launcher());
        }
        // This also waits for a daemon that a session began to start just before, and ends it.
        daemon.whileStopped(() -> {
            for (App copy : copies) {
                PrivateFiles.delete(copy.root());
            }
            return copies;
        });
    }

    void removeProgramFiles() throws IOException {
        removeIfEmpty(versionsFolder());
        remove(home.root(), "http-token");
        remove(
                home.run(),
                "daemon\\.sock|(calls|daemon|start|install|restore)\\.lock|handover|plugins|libraries|tmp|probe\\d+");
    }

    /** The older tools keep files here too, which may be the only copy of old sessions. */
    void removeData() throws IOException {
        remove(
                home.data(),
                "(" + DatabaseFile.ASIDE
                        + "|(archive|originals|index)\\.db)(-wal|-shm|-journal|\\.draft)?|(archive|originals)\\.(repair|tables|grafting)|(forgotten|patterns)\\.json|restoring|snapshots");
        remove(home.logs(), "(caches|daemon|faults|start)\\.log(\\.1)?");
        remove(home.plugins(), PluginFiles.NAMES);
        remove(home.root(), "config\\.yaml");
    }

    /** Deletes files that plugins have declared. */
    void remove(List<OwnedFile> declared) throws IOException {
        for (OwnedFile file : declared) {
            remove(home.root().resolve(file.folder()), file.names());
        }
    }

    /** Deletes the entries with such names, and the folder if that leaves it empty. */
    static void remove(Path folder, String names) throws IOException {
        for (Path entry : named(folder, Pattern.compile(names))) {
            PrivateFiles.delete(entry);
        }
        removeIfEmpty(folder);
    }

    static void removeIfEmpty(Path folder) throws IOException {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                && PrivateFiles.list(folder).isEmpty()) {
            Files.delete(folder);
        }
    }

    private static List<Path> named(Path folder, Pattern names) throws IOException {
        return PrivateFiles.list(folder).stream()
                .filter(entry ->
                        names.matcher(String.valueOf(entry.getFileName())).matches())
                .toList();
    }
}
