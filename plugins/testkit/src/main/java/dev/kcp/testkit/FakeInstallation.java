package dev.kcp.testkit;

import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.tool.Caller;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * An install to hand to an {@link Installer}. Unless it is told otherwise, its user agrees to nothing and its commands
 * print nothing. It refuses to write a launcher.
 *
 * @since 1.1
 */
public final class FakeInstallation implements Installation {
    private final Caller caller;
    private final Path home;
    private List<String> variables = List.of();
    private boolean agrees;
    private Function<List<String>, String> commands = _ -> "";

    /** Takes the user and kcp's own folder. */
    public FakeInstallation(Caller caller, Path home) {
        this.caller = caller;
        this.home = home;
    }

    /** Sets the names of the variables that the plugins read. */
    public FakeInstallation reading(String... names) {
        variables = List.of(names);
        return this;
    }

    /** Sets the user's answer to every question. */
    public FakeInstallation agreeing(boolean answer) {
        agrees = answer;
        return this;
    }

    /** Sets what a command prints, given its words. */
    public FakeInstallation running(Function<List<String>, String> output) {
        commands = output;
        return this;
    }

    @Override
    public Caller caller() {
        return caller;
    }

    @Override
    public Path home() {
        return home;
    }

    @Override
    public Path launcher() {
        return home.resolve("bin/kcp");
    }

    @Override
    public String version() {
        return "1.0.0";
    }

    @Override
    public String installCommand() {
        return "kcp install";
    }

    @Override
    public List<String> readOnlyTools() {
        return List.of();
    }

    @Override
    public List<String> variables() {
        return variables;
    }

    @Override
    public void writeLauncher(Path file) {
        throw new AssertionError("a launcher was to be written to " + file);
    }

    @Override
    public boolean agrees(Installer.Flag flag, String question) {
        return agrees;
    }

    @Override
    public String run(String... words) {
        return commands.apply(List.of(words));
    }
}
