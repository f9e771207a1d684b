package dev.kcp.plugins.dashboard;

import dev.kcp.api.project.Project;
import dev.kcp.api.project.Projects;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the page asks for. Each view reads the parameters that mean something to it. */
record Request(
        @Arg("Which view") String view,
        @Arg("Of a session, a cut or a text") @Nullable String id,
        @Arg("Words to look for") @Nullable String q,
        @Arg("Only this collection") @Nullable String in,
        @Arg("Only this project") @Nullable String project,
        @Arg("Only from this time on") @Nullable Instant since,
        @Arg("Such as branch:main tag:work") @Nullable String filter,
        @Arg("The newest hits first") boolean newest,

        @Arg(value = "How many days", defaultValue = "30", min = 1)
        int days,

        @Arg(value = "Which page", defaultValue = "1", min = 1, max = 1_000_000)
        int page,

        @Arg(value = "Which line or part", defaultValue = "1", min = 1)
        int at,

        @Arg(value = "Which cut of an original; 0 for any", defaultValue = "0")
        int number,

        @Arg(value = "The cut that was this long; 0 for any", defaultValue = "0")
        int chars,

        @Arg("Rather a cut of this session") @Nullable String session) {
    /** The project that the page has chosen, which it names by its full path. */
    @Nullable
    Project project(Projects projects) {
        return project == null || project.isBlank() ? null : projects.named(project, Path.of("/"));
    }

    String requiredId() {
        if (id == null) {
            throw new BadInputException("the view " + view + " needs an id");
        }
        return id;
    }
}
