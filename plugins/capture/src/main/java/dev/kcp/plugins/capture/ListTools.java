package dev.kcp.plugins.capture;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.store.Capture;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Paging;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The tools that list and count what is stored for the caller's project. */
record ListTools(PluginContext context) {
    private static final List<View.Column> COLUMNS = List.of(
            new View.Column("ID", View.Kind.ID),
            new View.Column("KIND", View.Kind.DETAIL),
            new View.Column("STORED", View.Kind.DETAIL),
            new View.Column("SIZE", View.Kind.NUMBER),
            new View.Column("LABEL", View.Kind.TEXT));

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

    record NoArguments() {}

    List<Tool<?>> tools() {
        return List.of(
                Tool.of("Lists this project's stored outputs, files and pages.", Listing.class, this::sources)
                        .mcp("kcp_sources")
                        .alias("bpx_sources")
                        .cli("sources")
                        .readOnly(),
                Tool.of(
                                "Counts what is stored for this project and session.",
                                NoArguments.class,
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
        // Checking a capture's visibility loads its text, so only this page is checked.
        // The offset therefore counts withheld captures too.
        while (next < all.size() && page.size() < given.limit()) {
            Capture capture = all.get(next++);
            if (!caller.isAgent()
                    || context.index().get(capture.id()).flatMap(visibility::of).isPresent()) {
                page.add(capture);
            }
        }
        if (page.isEmpty()) {
            return new Reply(
                    all.isEmpty() || given.offset() == 0
                            ? "Nothing is captured for this project."
                            : "No more are stored.",
                    page);
        }
        String more = next < all.size() ? "\n" + Paging.footer(Text.count(all.size() - next, "older one"), next) : "";
        List<List<String>> rows = page.stream().map(ListTools::row).toList();
        var views = new ArrayList<View>(List.of(new View.Table(COLUMNS, rows)));
        if (next < all.size()) {
            views.add(new View.Note(Text.count(all.size() - next, "older one") + "; see them with --offset " + next));
        }
        return new Reply(
                        rows.stream().map(row -> String.join("  ", row)).collect(Collectors.joining("\n")) + more, page)
                .shownAs(views.toArray(View[]::new));
    }

    private static List<String> row(Capture capture) {
        return List.of(
                capture.id(),
                capture.collection(),
                Times.day(capture.time()),
                Sizes.format(capture.size()),
                Text.oneLine(capture.label(), 100));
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
        return whose + ": " + Text.count(captures.size() - pages, "capture") + " and " + Text.count(pages, "web page")
                + ", " + Sizes.format(captures.stream().mapToLong(Capture::size).sum()) + ".";
    }
}
