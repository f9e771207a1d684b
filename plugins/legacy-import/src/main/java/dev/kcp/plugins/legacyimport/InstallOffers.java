package dev.kcp.plugins.legacyimport;

import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Ends {@code kcp install} with an offer to set old manifests aside, and suggests an import if there is something to import. */
final class InstallOffers implements Installer {
    private static final Flag SET_ASIDE = new Flag(
            "--set-aside-manifests", "Move the manifests that kcp-commands generated or tuned out of the way.");

    @Override
    public List<Flag> flags() {
        return List.of(SET_ASIDE);
    }

    @Override
    public Report report(Installation installation) throws IOException {
        return new Report(
                offerToSetAside(installation),
                Files.exists(installation.home().resolve(HistoryImport.DATABASE))
                        ? List.of(new NextStep("kcp import", "brings in the sessions that kcp-memory kept"))
                        : List.of());
    }

    private static List<String> offerToSetAside(Installation installation) throws IOException {
        int count =
                new OldManifests(installation.home()).setAside(false).files().size();
        // The command prints nothing while this plugin is disabled, and must not be offered then.
        if (count == 0 || installation.run("manifest", "set-aside", "--dry-run").isBlank()) {
            return List.of();
        }
        String fact =
                "kcp-commands generated or tuned " + Text.count(count, "manifest") + ", which would hide kcp's own.";
        return installation.agrees(SET_ASIDE, fact + " Set them aside?")
                ? installation.run("manifest", "set-aside").strip().lines().toList()
                : List.of(fact + " To set them aside: kcp manifest set-aside");
    }
}
