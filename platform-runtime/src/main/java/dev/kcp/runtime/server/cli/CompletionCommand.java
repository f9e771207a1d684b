package dev.kcp.runtime.server.cli;

import dev.kcp.api.tool.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = {"Prints the completion script for bash and zsh.", "To use it: source <(kcp completion)"})
public final class CompletionCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh; one script serves both.")
    String shell = "bash";

    public CompletionCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (!List.of("bash", "zsh").contains(shell)) {
            throw new BadInputException("there is completion for bash and zsh, not for '" + shell + "'");
        }
        console.printVerbatim(AutoComplete.bash("kcp", spec.root().commandLine()));
        return 0;
    }
}
