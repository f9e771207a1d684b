package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.api.transcript.SessionCatalog.About;
import dev.kcp.api.transcript.SessionCatalog.Block;
import dev.kcp.api.transcript.SessionCatalog.Outline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One conversation, a few parts at a time. */
record SessionView(PluginContext context) {
    private static final int PARTS_PER_PAGE = 8;

    record Part(int number, List<Block> blocks) {}

    record Reading(
            About about,
            @Nullable About parent,
            List<About> subagents,
            ContextGrowth growth,
            int page,
            int pages,
            int partsAPage,
            List<Part> parts) {}

    /** Returns the page that holds a part, or the last page. */
    Reading read(String id, int part) {
        SessionCatalog catalog = context.services(SessionCatalog.class).stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "no running plugin keeps sessions; 'kcp plugins list' shows which are off"));
        Outline outline = catalog.outline(id);
        PageRange range = PageRange.containing(part, outline.parts(), PARTS_PER_PAGE);
        return new Reading(
                outline.about(),
                outline.parent(),
                outline.subagents(),
                ContextGrowth.of(outline.growth()),
                range.page(),
                range.pages(),
                PARTS_PER_PAGE,
                range.numbers()
                        .mapToObj(number -> new Part(number, catalog.part(outline.about(), number)))
                        .toList());
    }
}
