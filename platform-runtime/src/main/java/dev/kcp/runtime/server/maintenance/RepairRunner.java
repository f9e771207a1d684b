package dev.kcp.runtime.server.maintenance;

import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.sqlite.DatabaseFile;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** Brings the plugins, and what was forgotten, in step with a database that was salvaged or restored. */
final class RepairRunner {
    private final Stores stores;
    private final ForgetService forgetting;

    RepairRunner(Stores stores, ForgetService forgetting) {
        this.stores = stores;
        this.forgetting = forgetting;
    }

    /** Repairs each database that is marked for it. The supplier waits for the plugins to start, and is called only then. */
    synchronized void runIfDue(Supplier<Plugins> plugins) throws IOException {
        List<DatabaseFile> due =
                stores.durableFiles().stream().filter(DatabaseFile::needsRepair).toList();
        if (due.isEmpty()) {
            return;
        }
        List<RunningPlugin> running = plugins.get().running();
        stores.forgotten().reinstate();
        forgetting.finish((_, _) -> {});
        if (due.contains(stores.archive().file())) {
            running.forEach(plugin -> plugin.services().repair());
        }
        // An interrupt may have cut a plugin's repair short, which then has to be done again.
        if (Thread.currentThread().isInterrupted()) {
            return;
        }
        for (DatabaseFile file : due) {
            file.markRepaired();
        }
    }
}
