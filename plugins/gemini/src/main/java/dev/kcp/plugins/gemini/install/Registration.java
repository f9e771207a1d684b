package dev.kcp.plugins.gemini.install;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.install.Client;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.gemini.client.GeminiFolders;
import dev.kcp.plugins.gemini.client.HookCommand;
import dev.kcp.plugins.gemini.client.Names;
import dev.kcp.settings.Receipt;
import dev.kcp.settings.Receipts;
import dev.kcp.settings.SettingsFile;
import dev.kcp.support.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** Registers kcp in the user's settings of the client, and takes it out again. */
public final class Registration implements Installer {
    private static final String RECEIPTS = "gemini";

    /** What install keeps in kcp's home. */
    public static final List<OwnedFile> FILES =
            List.of(new OwnedFile(RECEIPTS, Receipts.FILE_NAMES, OwnedFile.Role.PROGRAM));

    @Override
    public Optional<Client> client(Installation installation) throws IOException {
        Caller user = installation.caller();
        Client.Status status;
        if (!receipts(installation).all().isEmpty() || namesThisInstall(installation)) {
            status = Client.Status.REGISTERED;
        } else if (Files.isDirectory(GeminiFolders.home(user)) || isOnPath(user)) {
            status = Client.Status.FOUND;
        } else {
            status = Client.Status.ABSENT;
        }
        return Optional.of(new Client(Names.AGENT, Names.TITLE, status, false));
    }

    @Override
    public void check(Installation installation) throws IOException {
        if (installation.home().toString().contains("$")) {
            throw new BadInputException(Names.TITLE + " would take the $ in " + installation.home()
                    + " for a variable; set KCP_HOME to a folder without one");
        }
        var _ = settings(installation, file(installation));
    }

    @Override
    public void install(Installation installation) throws IOException {
        Path file = file(installation);
        GeminiSettings settings = settings(installation, file);
        if (receipts(installation).read(file).isEmpty()) {
            receipts(installation)
                    .write(namesThisInstall(installation) ? Receipt.unknown(file) : settings.receipt(Instant.now()));
        }
        settings.register();
    }

    @Override
    public Report report(Installation installation) throws IOException {
        Path file = file(installation);
        var lines = new ArrayList<String>();
        lines.add("Registered with " + Names.TITLE + " in " + file + "; its next session has kcp.");
        if (settings(installation, file).server() == GeminiSettings.Server.USERS) {
            lines.add("Your own MCP server named kcp stays as it is, and kcp added only its hooks.");
        }
        lines.add(Names.TITLE + " runs kcp only in folders that you trust, and asks before it calls kcp's tools.");
        lines.add("With 'gemini -p' it cannot ask, so add: --allowed-mcp-server-names " + Names.KCP);
        new ClientCheck(installation.caller())
                .switches()
                .forEach(blocked -> lines.add("But " + blocked.detail() + ". " + blocked.fix()));
        if (!isOnPath(installation.caller())) {
            lines.add("There is no 'gemini' on your PATH yet.");
        }
        return new Report(lines, List.of());
    }

    /** Reads every file before it changes any, so that one that cannot be parsed stops it with nothing changed. */
    @Override
    public void uninstall(Installation installation) throws IOException {
        Receipts receipts = receipts(installation);
        var all = new ArrayList<>(receipts.all());
        if (receipts.read(file(installation)).isEmpty() && namesThisInstall(installation)) {
            all.add(Receipt.unknown(file(installation)));
        }
        var files = new LinkedHashMap<Receipt, GeminiSettings>();
        for (Receipt receipt : all) {
            files.put(receipt, settings(installation, Path.of(receipt.settings())));
        }
        for (var file : files.entrySet()) {
            Receipt receipt = file.getKey();
            file.getValue().unregister(receipt);
            receipt.deleteCreatedFolder();
            receipts.delete(Path.of(receipt.settings()));
        }
    }

    @Override
    public List<Finding> examine(Installation installation) throws IOException {
        Path file = file(installation);
        var findings = new ArrayList<Finding>();
        try {
            findings.addAll(missing(installation, file));
            var client = new ClientCheck(installation.caller());
            findings.addAll(client.switches());
            client.distrust().ifPresent(findings::add);
        } catch (BadInputException e) {
            findings.add(Finding.fault(Names.AGENT, SettingsFile.cause(e), "Mend that line."));
        } catch (IOException e) {
            findings.add(
                    Finding.fault(Names.AGENT, file + " cannot be read: " + Text.cause(e), "Check its permissions."));
        }
        return Finding.orOk(findings, Names.AGENT, "the MCP server and the hooks are registered in " + file);
    }

    private static List<Finding> missing(Installation installation, Path file) throws IOException {
        GeminiSettings settings = settings(installation, file);
        String fix = "Run: " + installation.installCommand() + " --agent " + Names.AGENT;
        var findings = new ArrayList<Finding>();
        switch (settings.server()) {
            case NONE -> findings.add(Finding.fault(Names.AGENT, "kcp's MCP server is not in " + file, fix));
            case OTHER_INSTALL ->
                findings.add(Finding.fault(Names.AGENT, "the MCP server in " + file + " is not this install's", fix));
            case USERS ->
                findings.add(Finding.warning(
                        Names.AGENT,
                        "the MCP server named kcp in " + file + " is your own",
                        "Nothing, if it runs 'kcp mcp'. Otherwise rename it, and run: kcp install --agent "
                                + Names.AGENT));
            case THIS_INSTALL -> {
                // All is well.
            }
        }
        List<String> events = settings.missingHooks();
        if (!events.isEmpty()) {
            findings.add(Finding.fault(
                    Names.AGENT, file + " has no hook of this install for " + String.join(", ", events), fix));
        }
        return findings;
    }

    /** Finds a registration whose receipt is lost, also in a file that cannot be parsed. */
    private static boolean namesThisInstall(Installation installation) {
        return SettingsFile.mentions(file(installation), HookCommand.of(installation.home(), installation.launcher()));
    }

    private static boolean isOnPath(Caller user) {
        return ChildProcess.find("gemini", user.variable("PATH").orElse("")).isPresent();
    }

    private static Path file(Installation installation) {
        return GeminiFolders.home(installation.caller()).resolve(GeminiFolders.SETTINGS);
    }

    private static GeminiSettings settings(Installation installation, Path file) throws IOException {
        return new GeminiSettings(file, installation.home(), installation.launcher());
    }

    private static Receipts receipts(Installation installation) {
        return new Receipts(installation.home().resolve(RECEIPTS));
    }
}
