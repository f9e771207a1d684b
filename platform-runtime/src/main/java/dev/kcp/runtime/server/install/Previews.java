package dev.kcp.runtime.server.install;

import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.client.DaemonLink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Shows a new user first results from their own history. kcp is installed by now, so a failure here is only a warning. */
public record Previews(Installation installation, List<Installer> installers, DaemonLink link, Steps steps) {
    private interface Part {
        Installer.Report run() throws IOException;
    }

    /** Hands over each report as soon as it is ready. */
    public void show(Consumer<Installer.Report> reports) {
        var transcripts = new ArrayList<Path>();
        reports.accept(attempt("what it would have saved", () -> {
            for (Installer installer : installers) {
                transcripts.addAll(installer.transcripts(installation));
            }
            return SavingsPreview.of(transcripts, new DaemonPreview(link, steps, !transcripts.isEmpty()));
        }));
        for (Installer installer : installers) {
            var preview = new DaemonPreview(link, steps, !transcripts.isEmpty());
            reports.accept(attempt("a plugin's first results", () -> installer.preview(installation, preview)));
        }
    }

    private Installer.Report attempt(String what, Part part) {
        try {
            return part.run();
        } catch (IOException | BadInputException e) {
            steps.warn("the install is complete, but could not show " + what + " (" + e.getMessage()
                    + "); run 'kcp doctor'");
            return Installer.Report.NONE;
        } finally {
            steps.end();
        }
    }
}
