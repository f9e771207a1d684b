package dev.kcp.plugins.transcriptindex;

import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import java.util.List;

/** Names {@code kcp scan} at the end of an install. */
final class ScanTip implements Installer {
    @Override
    public Installer.Report report(Installation installation) {
        return new Installer.Report(List.of(), List.of(new Installer.NextStep("kcp scan", "reads past sessions now")));
    }
}
