package dev.kcp.runtime.server.cli;

import dev.kcp.api.project.Project;
import dev.kcp.api.search.Query;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.search.SearchService;
import dev.kcp.runtime.store.project.Checkouts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Joins the history of a folder that was moved or renamed to its new place.")
public final class RelinkCommand implements Callable<Integer> {
    private final Checkouts projects;
    private final SearchService search;
    private final Console console;

    @Parameters(index = "0", paramLabel = "OLD", description = "Where the project was.")
    String former = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "NEW", description = "Where it is (default: here).")
    String present = ".";

    public RelinkCommand(Checkouts projects, SearchService search, Console console) {
        this.projects = projects;
        this.search = search;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Project from =
                projects.names().resolve(former, console.caller().folder()).whole();
        Path to = console.caller().folder().resolve(present).normalize();
        if (!Files.isDirectory(to)) {
            throw new BadInputException("there is no folder " + to + "; NEW is where the project is now");
        }
        if (search.find(Query.of("").order(Query.Order.NEWEST).project(from).limit(1))
                .isEmpty()) {
            throw new BadInputException(
                    "nothing is stored of " + from.root() + "; OLD is the folder in which its sessions ran");
        }
        projects.link(from.root(), to);
        console.print(from.root() + " and " + projects.of(to).root() + " are one project now.");
        return 0;
    }
}
