package dev.kcp.plugins.codex.install;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.install.Client;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.plugins.codex.client.CodexFolders;
import dev.kcp.settings.Receipt;
import dev.kcp.settings.Receipts;
import dev.kcp.settings.SettingsFile;
import dev.kcp.support.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;

/** Puts kcp into the client's settings, and takes it out again. */
public final class Registration implements Installer {
    /** What install found in each file. */
    public static final OwnedFile RECEIPTS =
            new OwnedFile("codex-receipts", Receipts.FILE_NAMES, OwnedFile.Role.PROGRAM);

    @Override
    public Optional<Client> client(Installation kcp) throws IOException {
        Client.Status status = isRegistered(kcp)
                ? Client.Status.REGISTERED
                : Files.isDirectory(folder(kcp))
                                || ChildProcess.find(
                                                "codex",
                                                kcp.caller().variable("PATH").orElse(""))
                                        .isPresent()
                        ? Client.Status.FOUND
                        : Client.Status.ABSENT;
        return Optional.of(new Client("codex", "Codex", status, false));
    }

    @Override
    public void check(Installation kcp) throws IOException {
        var _ = new ConfigFile(folder(kcp).resolve(ConfigFile.NAME)).registered(kcp);
        var _ = new HooksFile(folder(kcp).resolve(HooksFile.NAME));
    }

    /** The receipts come first, so that an install that is cut short can be undone. */
    @Override
    public void install(Installation kcp) throws IOException {
        var config = new ConfigFile(folder(kcp).resolve(ConfigFile.NAME));
        var hooks = new HooksFile(folder(kcp).resolve(HooksFile.NAME));
        TomlText registered = config.registered(kcp);
        var _ = keepFirst(kcp, config.receipt(Instant.now()));
        Receipt receipt = keepFirst(kcp, hooks.receipt(Instant.now()));
        config.save(registered);
        hooks.register(HookEntry.command(kcp), receipt);
    }

    @Override
    public Report report(Installation kcp) throws IOException {
        var lines = new ArrayList<>(List.of(
                "Registered with Codex in " + folder(kcp) + " (" + ConfigFile.NAME + " and " + HooksFile.NAME + ")."));
        examine(kcp).stream()
                .filter(finding -> finding.level() != Finding.Level.OK)
                .forEach(finding -> lines.add(finding.detail() + ". " + finding.fix()));
        return new Report(lines, List.of(new NextStep("codex", "a new session; /hooks and /mcp show kcp")));
    }

    /** One home may be registered with several of the client's folders. All their files are read before any is changed. */
    @Override
    public void uninstall(Installation kcp) throws IOException {
        Receipts receipts = receipts(kcp);
        var configs = new LinkedHashSet<>(List.of(folder(kcp).resolve(ConfigFile.NAME)));
        receipts.all()
                .forEach(receipt -> configs.add(Path.of(receipt.settings()).resolveSibling(ConfigFile.NAME)));
        for (Path file : configs) {
            var _ = new ConfigFile(file).unregistered(kcp);
            var _ = new HooksFile(file.resolveSibling(HooksFile.NAME));
        }
        for (Path file : configs) {
            Path hooks = file.resolveSibling(HooksFile.NAME);
            new HooksFile(hooks)
                    .unregister(HookEntry.command(kcp), receipts.read(hooks).orElse(Receipt.unknown(hooks)));
            Receipt receipt = receipts.read(file).orElse(Receipt.unknown(file));
            var config = new ConfigFile(file);
            config.restore(config.unregistered(kcp), receipt);
            receipt.deleteCreatedFolder();
            receipts.delete(hooks);
            receipts.delete(file);
        }
    }

    @Override
    public List<Finding> examine(Installation kcp) {
        return new RegistrationCheck(kcp, folder(kcp)).run();
    }

    /** A registration whose receipts are lost is known by its hooks. */
    private static boolean isRegistered(Installation kcp) throws IOException {
        return !receipts(kcp).all().isEmpty()
                || SettingsFile.mentions(folder(kcp).resolve(HooksFile.NAME), HookEntry.command(kcp));
    }

    private static Path folder(Installation kcp) {
        return kcp.caller()
                .folder()
                .resolve(CodexFolders.home(kcp.caller().environment()))
                .normalize();
    }

    /** Only the first receipt for a file has its state before kcp. */
    private static Receipt keepFirst(Installation kcp, Receipt receipt) throws IOException {
        Optional<Receipt> earlier = receipts(kcp).read(Path.of(receipt.settings()));
        if (earlier.isEmpty()) {
            receipts(kcp).write(receipt);
        }
        return earlier.orElse(receipt);
    }

    private static Receipts receipts(Installation kcp) {
        return new Receipts(kcp.home().resolve(RECEIPTS.folder()));
    }
}
