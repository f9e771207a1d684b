package dev.kcp.runtime.server.install;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.install.Installer;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.client.DaemonStopper;
import dev.kcp.runtime.plugin.Declarations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Has the plugins unregister kcp, and removes the program. The data stays unless it is purged. */
public record ProgramUninstaller(LocalInstallation installation, List<Declarations> plugins) {
    /** Returns what is left in the home. */
    public List<Path> uninstall(boolean purge) throws IOException, InterruptedException {
        Home home = installation.invocation().home();
        for (Installer installer : new AgentInstallers(plugins, installation).toUninstall(List.of())) {
            installer.uninstall(installation);
        }
        var files = new InstalledFiles(home);
        InstalledFiles.remove(home.root().resolve("bin"), "kcp");
        files.removeVersions(DaemonStopper.of(installation.invocation(), installation.app()));
        files.removeProgramFiles();
        files.remove(Declarations.files(plugins, OwnedFile.Role.PROGRAM));
        if (purge) {
            files.removeData();
            files.remove(Declarations.files(plugins, OwnedFile.Role.SETTINGS, OwnedFile.Role.DATA));
        }
        InstalledFiles.removeIfEmpty(home.root());
        return PrivateFiles.list(home.root());
    }
}
