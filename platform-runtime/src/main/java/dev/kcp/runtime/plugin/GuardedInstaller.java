package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.install.Client;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.install.Preview;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.store.secret.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/** A plugin's installer, held to a time limit. Whatever goes wrong becomes one line for the user, with secrets masked. */
final class GuardedInstaller implements Installer {

    /** The report may wait for the user's answer. */
    private static final Duration REPORT_LIMIT = Duration.ofDays(1);

    private final Installer installer;
    private final Guard guard;
    private final List<Flag> flags;

    GuardedInstaller(Installer installer, Guard guard) {
        this.installer = installer;
        this.guard = guard;
        flags = List.copyOf(installer.flags());
    }

    @Override
    public List<Flag> flags() {
        return flags;
    }

    @Override
    public Optional<Client> client(Installation installation) throws IOException {
        return call(Guard.LONG_LIMIT, () -> requireNonNull(installer.client(installation)));
    }

    @Override
    public void check(Installation installation) throws IOException {
        call(Guard.LONG_LIMIT, Guard.callable(() -> installer.check(installation)));
    }

    @Override
    public void install(Installation installation) throws IOException {
        call(Guard.LONG_LIMIT, Guard.callable(() -> installer.install(installation)));
    }

    @Override
    public Report report(Installation installation) throws IOException {
        return call(REPORT_LIMIT, () -> requireNonNull(installer.report(installation)));
    }

    @Override
    public List<Path> transcripts(Installation installation) throws IOException {
        return call(Guard.LONG_LIMIT, () -> List.copyOf(installer.transcripts(installation)));
    }

    @Override
    public Report preview(Installation installation, Preview kcp) throws IOException {
        return call(Guard.LONG_LIMIT, () -> requireNonNull(installer.preview(installation, kcp)));
    }

    @Override
    public void uninstall(Installation installation) throws IOException {
        call(Guard.LONG_LIMIT, Guard.callable(() -> installer.uninstall(installation)));
    }

    @Override
    public List<Finding> examine(Installation installation) {
        try {
            return call(Guard.LONG_LIMIT, () -> List.copyOf(installer.examine(installation))).stream()
                    .map(found -> new Finding(found.check(), found.level(), Secrets.mask(found.detail()), found.fix()))
                    .toList();
        } catch (IOException | BadInputException e) {
            return List.of(Finding.fault(
                    "install", Text.cause(e), "Mend that, or update the plugin " + guard.pluginId() + "."));
        }
    }

    private <T> T call(Duration limit, Callable<T> code) throws IOException {
        try {
            return guard.call("installer", limit, code);
        } catch (Guard.Failure e) {
            switch (e.getCause()) {
                // A parser's message may quote a settings file, which may hold a token.
                case BadInputException refusal ->
                    throw new BadInputException(Secrets.mask(String.valueOf(refusal.getMessage())));
                case IOException failure -> throw failure;
                case null, default ->
                    throw new BadInputException("the installer of the plugin " + guard.pluginId() + " "
                            + Secrets.mask(e.what()) + "; update or remove the plugin");
            }
        }
    }
}
