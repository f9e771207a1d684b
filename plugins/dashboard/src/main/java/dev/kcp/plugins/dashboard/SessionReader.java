package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.api.transcript.SessionCatalog.About;
import dev.kcp.api.transcript.SessionCatalog.Block;
import dev.kcp.api.transcript.SessionCatalog.Outline;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One conversation, a few parts at a time. */
record SessionReader(PluginContext context) {
    private static final int PARTS_A_PAGE = 8;

    record Part(int number, List<Block> blocks) {}

    record Reading(
            About about,
            @Nullable About parent,
            List<About> subagents,
            Growth growth,
            int page,
            int pages,
            int partsAPage,
            List<Part> parts) {}

    /** The page that holds a part, or the last. */
    Reading read(String id, int part) {
        SessionCatalog catalog = context.services(SessionCatalog.class).stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "no running plugin keeps sessions; 'kcp plugins list' shows which are off"));
        Outline outline = catalog.outline(id);
        int pages = Math.max(1, Math.ceilDiv(outline.parts(), PARTS_A_PAGE));
        int page = Math.min(pages, Math.ceilDiv(part, PARTS_A_PAGE));
        return new Reading(
                outline.about(),
                outline.parent(),
                outline.subagents(),
                Growth.of(outline.growth()),
                page,
                pages,
                PARTS_A_PAGE,
                IntStream.rangeClosed((page - 1) * PARTS_A_PAGE + 1, Math.min(outline.parts(), page * PARTS_A_PAGE))
                        .mapToObj(number -> new Part(number, catalog.part(outline.about(), number)))
                        .toList());
    }
}
