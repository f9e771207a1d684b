package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.settings.Receipt;
import dev.kcp.settings.Receipts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Offers to take the older tools out of the client's files, and puts them back when kcp goes. */
record Retirement(Installation kcp) {
    static final Installer.Flag FLAG = new Installer.Flag(
            "--retire-old-hooks",
            "Take the hooks and MCP servers of kcp-commands, kcp-memory and bpcontext out of the settings, with a backup.");

    /** Returns the lines for the report. */
    List<String> offer() throws IOException {
        var lines = new ArrayList<String>();
        List<OldEntries> files = OldEntries.of(kcp.caller());
        if (!files.isEmpty()) {
            String old = OldEntries.describe(files);
            String fact = "kcp replaces " + old + ".";
            if (kcp.agrees(FLAG, fact + " Retire them, with a backup?")) {
                files.forEach(file -> lines.add(retire(file)));
            } else {
                lines.add(fact + " To retire them, with a backup: kcp install " + FLAG.name());
            }
        }
        var shared = new OldEntries(kcp.caller().folder().resolve(".mcp.json"));
        if (files.stream().noneMatch(file -> file.target().equals(shared.target()))
                && !shared.find().isEmpty()) {
            lines.add(shared.file() + " has " + OldEntries.describe(List.of(shared))
                    + ". Your team may share that file, so kcp leaves it to you.");
        }
        return lines;
    }

    /** Undoes the latest first. What cannot be put back is named, and does not keep kcp from going. */
    void undo(Receipt receipt) throws IOException {
        for (Path backup : receipt.backupFiles().reversed()) {
            OldEntries entries = OldEntries.ofBackup(backup);
            String lost = "What install took out of " + entries.file() + " is not put back, since ";
            if (!Files.exists(backup) || !Files.exists(entries.file())) {
                kcp.tell(lost + (Files.exists(backup) ? "that file" : backup) + " is gone.");
                continue;
            }
            try {
                List<OldEntry> left = entries.restore(backup);
                var back = new ArrayList<>(new OldEntries(backup).find());
                back.removeAll(left);
                if (!back.isEmpty()) {
                    kcp.tell("Put " + OldEntries.describeEntries(back) + " back into " + entries.file() + ".");
                }
                if (!left.isEmpty()) {
                    kcp.tell("Left " + OldEntries.describeEntries(left) + " in " + backup + ", since " + entries.file()
                            + " has another server by that name.");
                }
            } catch (IOException | BadInputException e) {
                kcp.tell(lost + "it cannot be edited (" + Text.cause(e) + "). It is in " + backup + ".");
            }
        }
    }

    /** Says how it went. kcp is installed by now, so a file that cannot be edited fails nothing. */
    private String retire(OldEntries entries) {
        String old = OldEntries.describe(List.of(entries));
        try {
            Path backup = backUp(entries);
            entries.retire();
            return "Retired " + old + ". 'kcp uninstall' undoes that, from " + backup + ".";
        } catch (IOException | BadInputException e) {
            return "Could not retire " + old + " in " + entries.file() + " (" + Text.cause(e)
                    + "). Mend that and install again, or edit the file yourself.";
        }
    }

    /** The receipt knows the backup before the file changes. */
    private Path backUp(OldEntries entries) throws IOException {
        Path settings = ClientFolders.settings(kcp.caller());
        Path backup = entries.backUp(Instant.now());
        Receipts receipts = Registration.receipts(kcp);
        receipts.write(receipts.read(settings).orElse(Receipt.unknown(settings)).withBackups(List.of(backup)));
        return backup;
    }
}
