package dev.kcp.runtime.server.maintenance;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.job.Job;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.plugin.Declarations;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.search.Indexer;
import dev.kcp.runtime.store.ExternalCopies;
import dev.kcp.runtime.store.LineFiles;
import dev.kcp.runtime.store.Purge;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.mask.ForgetRule;
import dev.kcp.runtime.store.mask.ForgetRules;
import java.io.IOException;
import java.time.Instant;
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
public final class ForgetService {
    private final Home home;
    private final Stores stores;
    private final Indexer indexer;
    private final Supplier<Plugins> plugins;
    private final Supplier<List<Declarations>> declarations;
    private final Consumer<String> faults;

    public ForgetService(
            Home home,
            Stores stores,
            Indexer indexer,
            Supplier<Plugins> plugins,
            Supplier<List<Declarations>> declarations,
            Consumer<String> faults) {
        this.declarations = declarations;
        this.faults = faults;
        this.home = home;
        this.stores = stores;
        this.indexer = indexer;
        this.plugins = plugins;
    }

    /** Returns what the user should know of copies that are left elsewhere. */
    public synchronized List<String> forget(List<ForgetRule> rules, Job.Progress progress) throws IOException {
        stores.forgotten().add(rules);
        return finish(rules, progress);
    }

    synchronized void finish(Job.Progress progress) throws IOException {
        finish(List.of(), progress);
    }

    private List<String> finish(List<ForgetRule> given, Job.Progress progress) throws IOException {
        if (stores.forgotten().pending().isEmpty()) {
            return List.of();
        }
        forgetSessionsOfForgottenProjects();
        List<ForgetRule> pending = stores.forgotten().pending();
        // A pending rule may be an old one that came back after damage or a restore, and must spare what is newer.
        var rules = new ForgetRules(Stream.concat(given.stream().map(ForgetRule::forAnyTime), pending.stream())
                .toList());
        plugins.get().running().forEach(plugin -> plugin.services().prepareToForget());
        stores.usage().flush();
        stores.verbatimColumns().sync();
        new LineFiles(home)
                .purge(stores.masking().only(rules), Declarations.files(declarations.get(), OwnedFile.Role.DATA));
        new Purge(stores, rules).run();
        stores.recordTables();
        renewSnapshots();
        indexer.erase(progress);
        if (!Thread.currentThread().isInterrupted()) {
            stores.forgotten().settle();
        }
        return Stream.concat(
                        plugins.get().running().stream()
                                .flatMap(plugin -> plugin.services().finishForgetting().stream()),
                        copiesOutOfReach().stream())
                .toList();
    }

    /** A restored archive may have sessions that this home never saw. One that began before its project was forgotten goes whole. */
    private void forgetSessionsOfForgottenProjects() throws IOException {
        var pending = new ForgetRules(stores.forgotten().pending());
        List<ForgetRule> more = stores.documents().sessionsBegun(pending::coversFolder).stream()
                .filter(session -> !stores.forgotten().rules().coversSession(session))
                .map(session -> ForgetRule.session(session, Instant.EPOCH))
                .toList();
        if (!more.isEmpty()) {
            stores.forgotten().add(more);
        }
    }

    private void renewSnapshots() throws IOException {
        if (stores.snapshots().delete()) {
            try {
                stores.snapshots().take();
            } catch (IOException | StorageException e) {
                faults.accept("the snapshots were deleted, and no new one could be taken yet: " + Text.cause(e));
            }
        }
    }

    /** Lets each plugin that missed a {@code kcp forget} clear its external copies now. */
    void catchUp() {
        for (ExternalCopies.Copy copy : stores.externalCopies().all()) {
            if (copy.behind()) {
                running(copy.plugin()).ifPresent(this::catchUp);
            }
        }
    }

    private synchronized void catchUp(RunningPlugin plugin) {
        plugin.services().prepareToForget();
        plugin.services()
                .finishForgetting()
                .forEach(line -> System.getLogger(plugin.id()).log(System.Logger.Level.INFO, line));
        if (!Thread.currentThread().isInterrupted()) {
            stores.externalCopies().setBehind(plugin.id(), false);
        }
    }

    private List<String> copiesOutOfReach() {
        var lines = new ArrayList<String>();
        for (ExternalCopies.Copy copy : stores.externalCopies().all()) {
            if (running(copy.plugin()).isEmpty()) {
                stores.externalCopies().setBehind(copy.plugin(), true);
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
