package dev.kcp.runtime.server.cli;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.plugin.Agents;
import dev.kcp.runtime.plugin.Declarations;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.server.maintenance.Maintenance;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.backup.Backup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Writes all that kcp has stored, with your settings and manifests, to one zip file.")
public final class BackupCommand implements Callable<Integer> {
    record Written(Path file, long bytes) {}

    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("'kcp-'uuuuMMdd-HHmmss-SSS'.zip'", Locale.ROOT);

    private final Home home;
    private final InstantSource clock;
    private final Stores stores;
    private final Maintenance maintenance;
    private final PluginHost host;
    private final Agents agents;
    private final Console console;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A new file, or a folder for one (default: backups in kcp's home).")
    String place = "";

    @Mixin
    final JsonOption json = new JsonOption();

    public BackupCommand(
            Home home,
            InstantSource clock,
            Stores stores,
            Maintenance maintenance,
            PluginHost host,
            Agents agents,
            Console console) {
        this.home = home;
        this.clock = clock;
        this.stores = stores;
        this.maintenance = maintenance;
        this.host = host;
        this.agents = agents;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (!place.isEmpty()) {
            requireLeaveToWrite();
        }
        Path given = place.isEmpty()
                ? home.backups()
                : console.caller().folder().resolve(place).normalize();
        Path file = place.isEmpty() || place.endsWith("/") || Files.isDirectory(given)
                ? given.resolve(NAME.format(clock.instant().atZone(Times.zone())))
                : given;
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new BadInputException(file + " is there already; name a new file");
        }
        String unsaved = "";
        try {
            maintenance.flush();
        } catch (StorageException e) {
            // An archive that cannot be written is the more worth a backup.
            unsaved = "the latest figures are left out: " + e.getMessage();
        }
        try {
            new Backup(home, stores, Declarations.files(host.declarations(), OwnedFile.Role.SETTINGS)).writeTo(file);
        } catch (IOException e) {
            throw new BadInputException(
                    file + " cannot be written (" + Text.cause(e) + "); name a place that is writable and has room");
        }
        if (!unsaved.isEmpty()) {
            console.note(unsaved);
        }
        var written = new Written(file, Files.size(file));
        console.print(
                json.wanted,
                written,
                "Wrote " + file + " (" + Text.number(Math.ceilDiv(written.bytes(), 1_024)) + " KB).");
        return 0;
    }

    /** The daemon is outside any sandbox, so an agent that may write no file cannot choose where it writes one. */
    private void requireLeaveToWrite() {
        Caller caller = agents.callerOf(console.caller());
        if (caller.isAgent()) {
            agents.permissions(caller).refusingAll(ToolCall.Kind.EDIT).ifPresent(rule -> {
                throw new BadInputException(rule.source() + " does not let kcp write to " + place
                        + "; name no place, or ask the user to run this in a terminal");
            });
        }
    }
}
