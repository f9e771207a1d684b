package dev.kcp.plugins.capture;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.store.Capture;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Says what is stored for the caller's project. */
record Inventory(PluginContext context) {
    record Listing(
            @Arg(
                    value = "The most to list",
                    shortName = "-n",
                    defaultValue = "50",
                    min = 1,
                    max = 1_000,
                    unlisted = true)
            int limit,

            @Arg(value = "How many to skip", defaultValue = "0", obvious = true)
            int offset) {}

    record Nothing() {}

    List<Tool<?>> tools() {
        return List.of(
                Tool.of("Lists this project's stored outputs, files and pages.", Listing.class, this::sources)
                        .mcp("kcp_sources")
                        .alias("bpx_sources")
                        .cli("sources")
                        .readOnly(),
                Tool.of(
                                "Counts what is stored for this project and session.",
                                Nothing.class,
                                (_, caller) -> stats(caller))
                        .mcp("kcp_stats")
                        .alias("bpx_stats")
                        .readOnly());
    }

    private Reply sources(Listing given, Caller caller) {
        List<Capture> all = context.captures().list(caller.folder());
        Visibility visibility = context.visibility(caller);
        var page = new ArrayList<Capture>();
        int next = given.offset();
        // Judging a capture loads its text, so only those on this page are judged, and the offset counts withheld ones
        // too.
        while (next < all.size() && page.size() < given.limit()) {
            Capture capture = all.get(next++);
            if (!caller.isAgent()
                    || context.index().get(capture.id()).flatMap(visibility::of).isPresent()) {
                page.add(capture);
            }
        }
        String text = page.stream()
                .map(capture -> String.join(
                        "  ",
                        capture.id(),
                        capture.collection(),
                        LocalDate.ofInstant(capture.time(), ZoneId.systemDefault())
                                .toString(),
                        Words.size(capture.size()),
                        Words.brief(capture.label(), 100)))
                .collect(Collectors.joining("\n"));
        return new Reply(
                page.isEmpty()
                        ? (all.isEmpty() || given.offset() == 0
                                ? "Nothing is captured for this project."
                                : "No more are stored.")
                        : text
                                + (next < all.size()
                                        ? "\n[kcp: " + (all.size() - next) + " older ones follow, from offset " + next
                                                + "]"
                                        : ""),
                page);
    }

    private Reply stats(Caller caller) {
        List<Capture> all = context.captures().list(caller.folder());
        String session = caller.session().id();
        return Reply.of(total("This project", all)
                + (session.isEmpty()
                        ? ""
                        : "\n"
                                + total(
                                        "This session",
                                        all.stream()
                                                .filter(capture ->
                                                        capture.sessionId().equals(session))
                                                .toList()))
                + "\nStored size is no saving; 'kcp stats' has the net savings.");
    }

    private static String total(String whose, List<Capture> captures) {
        long pages = captures.stream()
                .filter(capture -> capture.collection().equals("web"))
                .count();
        return whose + ": " + Words.count(captures.size() - pages, "capture") + " and " + Words.count(pages, "web page")
                + ", " + Words.size(captures.stream().mapToLong(Capture::size).sum()) + ".";
    }
}
