package dev.kcp.runtime.platform;

import dev.kcp.api.job.Job;
import dev.kcp.runtime.home.Home;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.search.Indexer;
import dev.kcp.runtime.store.LineFiles;
import dev.kcp.runtime.store.Purge;
import dev.kcp.runtime.store.Rule;
import dev.kcp.runtime.store.Rules;
import dev.kcp.runtime.store.Stores;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Carries out {@code kcp forget}. The rules are stored first, so nothing that they cover is written again, and they stay
 * pending until every file is clear, so a daemon that is killed midway finishes at its next start.
 */
public final class Forgetting {
    private final Home home;
    private final Stores stores;
    private final Indexer indexer;
    private final Supplier<Plugins> plugins;

    Forgetting(Home home, Stores stores, Indexer indexer, Supplier<Plugins> plugins) {
        this.home = home;
        this.stores = stores;
        this.indexer = indexer;
        this.plugins = plugins;
    }

    /** Returns what the user should know of copies that are left elsewhere. */
    public synchronized List<String> forget(List<Rule> rules, Job.Progress progress) throws IOException {
        stores.forgotten().add(rules);
        return finish(rules, progress);
    }

    synchronized void finish(Job.Progress progress) throws IOException {
        finish(List.of(), progress);
    }

    private List<String> finish(List<Rule> given, Job.Progress progress) throws IOException {
        List<Rule> pending = stores.forgotten().pending();
        if (pending.isEmpty()) {
            return List.of();
        }
        // A pending rule may be an old one that came back after damage or a restore, and must spare what is newer.
        var rules = new Rules(Stream.concat(given.stream().map(Rule::forAnyTime), pending.stream())
                .toList());
        plugins.get().running().forEach(RunningPlugin::prepareToForget);
        stores.ledger().flush();
        new LineFiles(home).purge(rules);
        new Purge(stores, rules).run();
        indexer.erase(progress);
        if (!Thread.currentThread().isInterrupted()) {
            stores.forgotten().settle();
        }
        return plugins.get().running().stream()
                .flatMap(plugin -> plugin.finishForgetting().stream())
                .toList();
    }
}
