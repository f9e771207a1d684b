package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.monitor.Bill;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.api.transcript.SessionCatalog.About;
import dev.kcp.api.transcript.SessionCatalog.Kind;
import dev.kcp.api.transcript.SessionCatalog.Outline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One conversation, a few parts at a time. */
record SessionView(PluginContext context) {
    private static final int PARTS_PER_PAGE = 8;

    /**
     * One thing that was said or done.
     *
     * @param markdown of an answer; empty if it is to be shown as plain text
     * @param subagents the ids of those that a call has started
     */
    record Block(Kind kind, String text, List<Markdown.Element> markdown, List<String> subagents) {}

    record Part(int number, List<Block> blocks) {}

    /** {@code resume} is null if its agent has no such line. */
    record Reading(
            About about,
            @Nullable About parent,
            List<About> subagents,
            @Nullable String resume,
            ContextGrowth growth,
            int page,
            int pages,
            int partsAPage,
            List<Part> parts) {}

    /** What a conversation's requests were made of. {@code isLive} is whether it ran with kcp, and then its subagents count too. */
    record Contents(boolean isLive, Bill bill) {}

    /** Returns the page that holds a part, or the last page. */
    Reading read(String id, int part) {
        SessionCatalog catalog = catalog();
        Outline outline = catalog.outline(id);
        About about = outline.about();
        PageRange range = PageRange.containing(part, outline.parts(), PARTS_PER_PAGE);
        var tasks = SubagentTasks.read(catalog, outline.subagents());
        return new Reading(
                about,
                outline.parent(),
                outline.subagents(),
                catalog.resumeLine(about).orElse(null),
                ContextGrowth.of(outline.growth(), context.monitor().folds(about.sessionId(), outline.agentId())),
                range.page(),
                range.pages(),
                PARTS_PER_PAGE,
                range.numbers()
                        .mapToObj(number -> new Part(
                                number,
                                catalog.part(about, number).stream()
                                        .map(block -> block(block, tasks))
                                        .toList()))
                        .toList());
    }

    Contents contents(String id) {
        SessionCatalog catalog = catalog();
        Outline outline = catalog.outline(id);
        Bill live = outline.agentId().isEmpty()
                ? context.monitor().bill(outline.about().sessionId())
                : Bill.EMPTY;
        return live.requests() > 0
                ? new Contents(true, live)
                : new Contents(false, context.monitor().price(catalog.entries(outline.about())));
    }

    private static Block block(SessionCatalog.Block stored, SubagentTasks tasks) {
        return new Block(
                stored.kind(),
                stored.text(),
                stored.kind() == Kind.ANSWER ? Markdown.parse(stored.text()) : List.of(),
                stored.kind() == Kind.CALL ? tasks.startedBy(stored.text()) : List.of());
    }

    private SessionCatalog catalog() {
        return context.services(SessionCatalog.class).stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "no running plugin keeps sessions; 'kcp plugins list' shows which are off"));
    }
}
