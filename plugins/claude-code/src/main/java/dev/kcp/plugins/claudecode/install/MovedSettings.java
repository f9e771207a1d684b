package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.install.Installation;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import dev.kcp.settings.Receipt;
import dev.kcp.settings.Receipts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the client's settings files again after the user's home was renamed, since a receipt knows its file by path. */
record MovedSettings(Installation kcp) {
    /** Points each receipt whose file is gone at the file's new place, if there is one. */
    void updateReceipts() throws IOException {
        Receipts receipts = Registration.receipts(kcp);
        List<Receipt> all = receipts.all();
        for (Receipt receipt : all) {
            Path old = Path.of(receipt.settings());
            if (Files.exists(old)) {
                continue;
            }
            for (Path place : candidates(old, all.size() == 1)) {
                if (receipts.read(place).isEmpty() && registersThisHome(place)) {
                    receipts.write(receipt.movedTo(place));
                    receipts.delete(old);
                    break;
                }
            }
        }
    }

    /** Each ending of the old path under the user's home, longest first. A sole receipt may also be for the file in use. */
    private List<Path> candidates(Path old, boolean sole) {
        var places = new ArrayList<Path>();
        for (int start = 0; start < old.getNameCount(); start++) {
            places.add(kcp.caller().userHome().resolve(old.subpath(start, old.getNameCount())));
        }
        if (sole) {
            places.add(ClientFolders.settings(kcp.caller()));
        }
        return places;
    }

    /** A file that names a folder which is still there, and is not this home's, belongs to another install. */
    private boolean registersThisHome(Path settings) throws IOException {
        try {
            Path own = new Marketplace(kcp).folder();
            return Marketplace.registeredIn(new ClaudeSettings(settings))
                    .filter(folder -> folder.equals(own) || !Files.exists(folder))
                    .isPresent();
        } catch (BadInputException _) {
            return false;
        }
    }
}
