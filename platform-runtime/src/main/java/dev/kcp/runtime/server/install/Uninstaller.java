package dev.kcp.runtime.server.install;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.client.DaemonStopper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes kcp out of Claude Code's settings and removes the program. The data stays unless it is purged. */
public record Uninstaller(Invocation invocation, App app) {
    /** Returns what is left in the home. */
    public List<Path> uninstall(boolean purge) throws IOException, InterruptedException {
        Home home = invocation.home();
        Path current = Installer.settingsFile(invocation);
        var registered = new LinkedHashMap<Path, ClaudeSettings>();
        registered.put(current, new ClaudeSettings(current));
        new MovedSettings(invocation).updateReceipts();
        for (Path receipt : PrivateFiles.list(Receipt.folder(home))) {
            Optional<Path> other = Receipt.read(receipt).map(found -> Path.of(found.settings()));
            if (other.isPresent()) {
                registered.put(other.get(), new ClaudeSettings(other.get()));
            }
        }
        for (Map.Entry<Path, ClaudeSettings> entry : registered.entrySet()) {
            unregister(entry.getValue(), Receipt.read(home, entry.getKey()).orElse(Receipt.unknown(entry.getKey())));
        }
        var own = new InstalledFiles(home);
        InstalledFiles.remove(home.root().resolve("bin"), "kcp");
        own.removeVersions(DaemonStopper.of(invocation, app));
        own.removeProgramFiles();
        if (purge) {
            own.removeData();
        }
        InstalledFiles.removeIfEmpty(home.root());
        return PrivateFiles.list(home.root());
    }

    private static void unregister(ClaudeSettings settings, Receipt receipt) throws IOException {
        Path folder = requireNonNull(Path.of(receipt.settings()).getParent());
        settings.unregister(receipt);
        new ClientRecords(folder).forget();
        if (receipt.createdFolder()) {
            InstalledFiles.removeIfEmpty(folder);
        }
    }
}
