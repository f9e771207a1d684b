package dev.kcp.runtime.platform;

import dev.kcp.api.job.Job;
import dev.kcp.runtime.home.Home;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.search.Indexer;
import dev.kcp.runtime.store.LineFiles;
import dev.kcp.runtime.store.OutsideCopies;
import dev.kcp.runtime.store.Purge;
import dev.kcp.runtime.store.Rule;
import dev.kcp.runtime.store.Rules;
import dev.kcp.runtime.store.Stores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
    private final Consumer<String> faults;

    Forgetting(Home home, Stores stores, Indexer indexer, Supplier<Plugins> plugins, Consumer<String> faults) {
        this.faults = faults;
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
        return Stream.concat(
                        plugins.get().running().stream().flatMap(plugin -> plugin.finishForgetting().stream()),
                        copiesOutOfReach().stream())
                .toList();
    }

    /** Has a plugin that was not running when something was forgotten clear its copies now. */
    void catchUp() {
        for (OutsideCopies.Copy copy : stores.outsideCopies().all()) {
            if (copy.behind()) {
                running(copy.plugin()).ifPresent(this::catchUp);
            }
        }
    }

    private synchronized void catchUp(RunningPlugin plugin) {
        plugin.prepareToForget();
        plugin.finishForgetting().forEach(faults);
        if (!Thread.currentThread().isInterrupted()) {
            stores.outsideCopies().setBehind(plugin.id(), false);
        }
    }

    private List<String> copiesOutOfReach() {
        var lines = new ArrayList<String>();
        for (OutsideCopies.Copy copy : stores.outsideCopies().all()) {
            if (running(copy.plugin()).isEmpty()) {
                stores.outsideCopies().setBehind(copy.plugin(), true);
                lines.add(copy.place() + " still has any copy of this text, since the plugin " + copy.plugin()
                        + " is not running; enable or install it, and it removes the text there");
            }
        }
        return lines;
    }

    private Optional<RunningPlugin> running(String id) {
        return plugins.get().running().stream()
                .filter(plugin -> plugin.id().equals(id))
                .findFirst();
    }
}
