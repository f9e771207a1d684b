package dev.kcp.runtime.server.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.plugin.Declarations;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What installers are told of this copy of kcp.
 *
 * @param flags the installers' switches that the user gave
 * @param out where the user reads what installers tell
 */
public record LocalInstallation(
        Invocation invocation, App app, List<Declarations> plugins, Set<String> flags, OutputStream out)
        implements Installation {
    @Override
    public Caller caller() {
        return invocation.asCaller();
    }

    @Override
    public Path home() {
        return invocation.home().root();
    }

    @Override
    public Path launcher() {
        return invocation.home().launcher();
    }

    @Override
    public String version() {
        return app.version();
    }

    /** The program's own launcher would install to the default home, so another home is named. */
    @Override
    public String installCommand() {
        return (home().equals(invocation.userHome().resolve(".kcp"))
                        ? ""
                        : "KCP_HOME=" + Text.shellWord(home().toString()) + " ")
                + Text.shellWord(app.launcher().toString()) + " install";
    }

    @Override
    public List<String> readOnlyTools() {
        return app.readOnlyTools();
    }

    @Override
    public List<String> variables() {
        return plugins.stream()
                .flatMap(plugin -> plugin.variables().stream())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public void writeLauncher(Path file) throws IOException {
        LauncherScript.write(invocation.home(), file);
    }

    @Override
    public boolean agrees(Installer.Flag flag, String question) {
        return flags.contains(flag.name())
                || Optional.ofNullable(System.console())
                        .map(terminal -> terminal.readLine("%s", question + " [y/N] "))
                        .filter(answer -> answer.strip().matches("(?i)y(es)?"))
                        .isPresent();
    }

    @Override
    public void tell(String line) throws IOException {
        out.write((Text.oneLine(line, 1_000) + "\n").getBytes(UTF_8));
    }

    @Override
    public String run(String... words) throws IOException {
        var builder = new ProcessBuilder(Stream.concat(Stream.of(launcher().toString()), Stream.of(words))
                        .toList())
                .directory(invocation.folder().toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(invocation.environment());
        try (InputStream printed = builder.start().getInputStream()) {
            return new String(printed.readAllBytes(), UTF_8);
        }
    }
}
