package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.server.install.Installer;
import dev.kcp.runtime.server.install.OldHooks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(aliases = "--init", description = "Copies kcp to its home and registers it with Claude Code.")
final class InstallCommand implements Callable<Integer> {
    private final App app;
    private final Console console;

    @Option(
            names = "--retire-old-hooks",
            description =
                    "Take the hooks of kcp-commands, kcp-memory and bpcontext out of the settings, with a backup.")
    boolean retire;

    @Option(
            names = "--set-aside-manifests",
            description = "Move the manifests that kcp-commands generated or tuned out of the way.")
    boolean setAside;

    InstallCommand(App app, Console console) {
        this.app = app;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Invocation caller = console.caller();
        var installer = new Installer(caller, app);
        if (!installer.install()) {
            console.note("the daemon is still at work on a call, and hands over to this version after it;"
                    + " 'kcp daemon stop' ends it now");
        }
        String bin = caller.home().launcher().resolveSibling("").toString();
        boolean onPath =
                List.of(caller.variable("PATH").orElse("").split(":", -1)).contains(bin);
        var steps = new ArrayList<List<String>>();
        if (!onPath) {
            steps.add(List.of("  export PATH=" + Text.shellWord(bin) + ":\"$PATH\"", "# also in your shell's profile"));
        }
        steps.add(List.of("  seq 5000 | kcp filter --command ./build.sh", "# what the model would be shown"));
        if (Files.exists(caller.home().root().resolve("memory.db"))) {
            steps.add(List.of("  kcp import", "# brings in the sessions that kcp-memory kept"));
        }
        steps.add(List.of("  kcp search WORDS", "# all past sessions, once 'kcp scan' has read them"));
        steps.add(List.of("  kcp doctor", "# proves that the hooks work"));
        boolean hasClient = installer.findsClient();
        if (hasClient) {
            steps.add(List.of("  claude", "# a new session; run a noisy build, then: kcp stats"));
        }
        console.print("Installed kcp " + app.version() + " in " + caller.home().root() + ".\n"
                + "Registered in " + Installer.settingsFile(caller)
                + (hasClient ? "." : ".\nClaude Code was not found here; it will load kcp once it is installed.")
                + offerToRetire(new OldHooks(Installer.settingsFile(caller))) + offerToSetAside() + "\n\nTry next:\n"
                + Console.table(steps));
        return 0;
    }

    private String offerToRetire(OldHooks old) throws IOException {
        String tools = String.join(" and ", old.tools());
        if (tools.isEmpty()) {
            return "";
        }
        return retire
                        || agrees("The hooks of " + tools
                                + " would do kcp's work a second time. Take them out, with a backup? [y/N] ")
                ? "\nRetired the hooks of " + tools + ". The settings as they were: " + old.retire()
                : "\nThe hooks of " + tools
                        + " still run beside kcp's. To take them out, with a backup: kcp install --retire-old-hooks";
    }

    private String offerToSetAside() throws IOException {
        if (PrivateFiles.list(console.caller().home().root().resolve("commands"))
                .isEmpty()) {
            return "";
        }
        int count = Mappers.SHARED
                .readTree(installed("manifest", "set-aside", "--dry-run", "--json"))
                .path("files")
                .size();
        if (count == 0) {
            return "";
        }
        String fact =
                "kcp-commands generated or tuned " + Text.count(count, "manifest") + ", which would hide kcp's own.";
        return setAside || agrees(fact + " Set them aside? [y/N] ")
                ? "\n" + installed("manifest", "set-aside").strip()
                : "\n" + fact + " To set them aside: kcp manifest set-aside";
    }

    /** What a command of the installed copy prints; nothing if it fails, as it does when its plugin is disabled. */
    private String installed(String... words) throws IOException {
        Invocation caller = console.caller();
        var builder = new ProcessBuilder(
                        Stream.concat(Stream.of(caller.home().launcher().toString()), Stream.of(words))
                                .toList())
                .directory(caller.folder().toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(caller.environment());
        try (InputStream out = builder.start().getInputStream()) {
            return new String(out.readAllBytes(), UTF_8);
        }
    }

    /** Without a terminal nothing is asked. */
    private static boolean agrees(String question) {
        return Optional.ofNullable(System.console())
                .map(terminal -> terminal.readLine("%s", question))
                .filter(answer -> answer.strip().matches("(?i)y(es)?"))
                .isPresent();
    }
}
