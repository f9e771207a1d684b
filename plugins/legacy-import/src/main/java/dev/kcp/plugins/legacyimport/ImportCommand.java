package dev.kcp.plugins.legacyimport;

import dev.kcp.api.PluginContext;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code kcp import}: finds the files of kcp-memory, kcp-commands and bpcontext, imports them, and reports the result. */
record ImportCommand(PluginContext context) {
    record Arguments(
            @Arg(
                    "The old tools' folder, or a memory.db, events.jsonl, config.toml or knowledge.db (default: their usual places)")
            @Nullable
            Path from,

            @Arg("Also move the manifests that kcp-commands generated or tuned out of the way")
            boolean setAsideManifests) {}

    /**
     * What was new, as {@code --json} prints it.
     *
     * @param skipped how many conversations were passed over as known, forgotten, excluded or empty
     */
    record Imported(
            List<String> files,
            long sessions,
            long subagents,
            long events,
            long skipped,
            OldManifests.SetAside oldManifests,
            BpcontextImport.Report bpcontext,
            List<String> problems) {}

    Tool<Arguments> tool() {
        return Tool.of(
                        "Brings in kcp-memory's sessions, kcp-commands' log, and bpcontext's settings and sources.",
                        Arguments.class,
                        this::run)
                .cli("import");
    }

    private Reply run(Arguments given, Caller caller) throws IOException {
        Path from = given.from();
        List<Path> places = from != null
                ? List.of(from)
                : Stream.of(context.home(), caller.userHome().resolve(".kcp"))
                        .distinct()
                        .toList();
        BpcontextFiles bpcontextFiles = from != null ? BpcontextFiles.at(from) : BpcontextFiles.inUsualPlaces(caller);
        List<Path> files = HistoryImport.filesAt(places).stream()
                .filter(file -> !bpcontextFiles.all().contains(file))
                .toList();
        var manifests = new OldManifests(context.home());
        if (files.isEmpty()
                && bpcontextFiles.all().isEmpty()
                && (from != null || manifests.setAside(false).files().isEmpty())) {
            throw new BadInputException("there is no memory.db or events.jsonl at " + places.getFirst()
                    + ", and no config.toml or knowledge.db of bpcontext; name the old tools' folder with --from");
        }
        BpcontextImport bpcontext = BpcontextImport.read(bpcontextFiles, context);
        HistoryImport.Counts history = HistoryImport.run(files, context, caller.progress());
        BpcontextImport.Report report = bpcontext.apply(context, caller.userHome());
        var imported = new Imported(
                files.stream().map(Path::toString).toList(),
                history.sessions(),
                history.subagents(),
                history.events(),
                history.skipped(),
                manifests.setAside(given.setAsideManifests()),
                report,
                history.problems());
        return new Reply(
                describe(imported),
                imported,
                report.refusedAny() || !history.problems().isEmpty());
    }

    private static String describe(Imported imported) {
        var lines = new ArrayList<String>();
        if (!imported.files().isEmpty()) {
            String skipped = imported.skipped() == 0
                    ? ""
                    : " Passed over as known, forgotten, excluded or empty: "
                            + Text.count(imported.skipped(), "conversation") + ".";
            lines.add("Read " + String.join(" and ", imported.files()) + ".");
            lines.add("New: " + Text.count(imported.sessions(), "session") + ", "
                    + Text.count(imported.subagents(), "subagent") + " and " + Text.count(imported.events(), "command")
                    + "." + skipped);
        }
        lines.addAll(imported.problems());
        if (!imported.bpcontext().files().isEmpty()) {
            lines.add(imported.bpcontext().text());
        }
        if (!imported.oldManifests().files().isEmpty()) {
            lines.add(OldManifests.describe(imported.oldManifests()));
        }
        return String.join("\n", lines);
    }
}
