package dev.kcp.plugins.claudecode.install;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.install.Client;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.plugins.claudecode.mod.SessionMarks;
import dev.kcp.plugins.claudecode.transcript.TranscriptFiles;
import dev.kcp.settings.Receipt;
import dev.kcp.settings.Receipts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts kcp into the client's settings, and takes it out again. */
public final class Registration implements Installer {
    /** What {@code --agent} calls this client. */
    public static final String AGENT = "claude-code";

    /** The marketplace and the receipts. */
    public static final List<OwnedFile> FILES = List.of(
            new OwnedFile("claude", "kcp|\\.claude-plugin", OwnedFile.Role.PROGRAM),
            new OwnedFile("receipts", Receipts.FILE_NAMES, OwnedFile.Role.PROGRAM));

    /** What install found in each of the client's settings files. */
    public static Receipts receipts(Installation kcp) {
        return new Receipts(kcp.home().resolve("receipts"));
    }

    @Override
    public List<Flag> flags() {
        return List.of(Retirement.FLAG);
    }

    /** Any receipt counts, since one home may be registered with several of the client's folders. */
    @Override
    public Optional<Client> client(Installation kcp) throws IOException {
        Client.Status status = !PrivateFiles.list(receipts(kcp).folder()).isEmpty()
                ? Client.Status.REGISTERED
                : Files.isDirectory(ClientFolders.projects(kcp.caller())) || new InstalledClient(kcp.caller()).exists()
                        ? Client.Status.FOUND
                        : Client.Status.ABSENT;
        return Optional.of(new Client(AGENT, "Claude Code", status, true));
    }

    /** The settings are read again just before they are edited. */
    @Override
    public void check(Installation kcp) throws IOException {
        var _ = new ClaudeSettings(ClientFolders.settings(kcp.caller()));
    }

    /** The settings come last, so that an install that is cut short leaves the one before it working. */
    @Override
    public void install(Installation kcp) throws IOException {
        var marketplace = new Marketplace(kcp);
        marketplace.write();
        new MovedSettings(kcp).updateReceipts();
        Path file = ClientFolders.settings(kcp.caller());
        var settings = new ClaudeSettings(file);
        Optional<Receipt> earlier = receipts(kcp).read(file);
        if (!settings.mentionsKcp() || earlier.isEmpty()) {
            receipts(kcp)
                    .write(settings.receipt(Instant.now())
                            .withBackups(earlier.map(Receipt::backupFiles).orElse(List.of())));
        }
        if (!settings.registers(marketplace.folder())) {
            new ClientRecords(ClientFolders.config(kcp.caller())).forget();
        }
        settings.register(marketplace.folder(), kcp.readOnlyTools());
    }

    @Override
    public Report report(Installation kcp) throws IOException {
        Path file = ClientFolders.settings(kcp.caller());
        boolean hasClient = new InstalledClient(kcp.caller()).exists();
        var lines = new ArrayList<>(List.of("Registered in " + file + "."));
        if (hasClient) {
            ClientCheck.of(kcp).run().forEach(finding -> lines.add((finding.detail() + ". " + finding.fix()).strip()));
        } else {
            lines.add("Claude Code was not found here; it will load kcp once it is installed.");
        }
        lines.addAll(new Retirement(kcp).offer());
        return new Report(
                lines,
                hasClient
                        ? List.of(new NextStep("claude", "a new session; run a noisy build, then: kcp stats"))
                        : List.of());
    }

    @Override
    public List<Path> transcripts(Installation kcp) throws IOException {
        return TranscriptFiles.newestFirst(ClientFolders.projects(kcp.caller()));
    }

    /** One home may be registered with several of the client's folders. All their files are read before any is changed. */
    @Override
    public void uninstall(Installation kcp) throws IOException {
        Path current = ClientFolders.settings(kcp.caller());
        var files = new LinkedHashSet<>(List.of(current));
        var _ = new ClaudeSettings(current);
        new MovedSettings(kcp).updateReceipts();
        receipts(kcp).all().forEach(receipt -> files.add(Path.of(receipt.settings())));
        for (Path file : files) {
            var _ = new ClaudeSettings(file);
        }
        for (Path file : files) {
            Receipt receipt = receipts(kcp).read(file).orElse(Receipt.unknown(file));
            new Retirement(kcp).undo(receipt);
            unregister(new ClaudeSettings(file), receipt);
        }
        for (Path file : files) {
            receipts(kcp).delete(file);
        }
        PrivateFiles.delete(kcp.home().resolve(SessionMarks.FOLDER));
    }

    @Override
    public List<Finding> examine(Installation kcp) throws IOException {
        return Stream.concat(new RegistrationCheck(kcp).run().stream(), ClientCheck.of(kcp).run().stream())
                .toList();
    }

    private static void unregister(ClaudeSettings settings, Receipt receipt) throws IOException {
        Path folder = requireNonNull(Path.of(receipt.settings()).getParent());
        settings.unregister(receipt);
        new ClientRecords(folder).forget();
        receipt.deleteCreatedFolder();
    }
}
