package dev.kcp.plugins.eventlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Route;
import dev.kcp.api.tool.Tool;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code GET /events/search}, with the JSON of kcp-memory. */
record EventRoute(EventSearch search) {
    private static final int KCP_MEMORY_PORT = 7735;

    record Arguments(
            @Arg("The words to find") @Nullable String q,

            @Arg(value = "The most calls", defaultValue = "20", min = 1, max = 1_000)
            int limit) {}

    /** Old clients expect a number as the id, and one that JavaScript can hold. */
    record Event(
            long id,
            Instant eventTs,
            @Nullable String sessionId,
            String projectDir,
            @Nullable String tool,
            String command,
            @Nullable String manifestKey,
            @Nullable String outputPreview,
            @Nullable String manifestVersion,
            Instant ingestedAt) {
        /** The commands in one part of a session share its id. */
        private static String name(Hit hit) {
            return hit.id().contains(":") ? hit.id() + hit.time() + hit.title() : hit.id();
        }

        static Event of(Hit hit) {
            Map<String, String> fields = hit.fields();
            return new Event(
                    UUID.nameUUIDFromBytes(name(hit).getBytes(UTF_8)).getLeastSignificantBits() & ((1L << 53) - 1),
                    hit.time(),
                    fields.get(Document.SESSION_ID),
                    hit.project(),
                    fields.get("tool"),
                    hit.title(),
                    fields.get("manifest_key"),
                    fields.get("output_preview"),
                    fields.get("manifest_version"),
                    hit.time());
        }
    }

    Tool<Arguments> tool() {
        return Tool.of(
                        "Finds shell commands.",
                        Arguments.class,
                        (given, caller) -> new Reply(
                                "",
                                given.q() == null || given.q().isBlank()
                                        ? List.of()
                                        : search.hits(given.q(), given.limit(), caller).stream()
                                                .map(Event::of)
                                                .toList()))
                .http(Route.get("/events/search").alsoOnLegacyPort(KCP_MEMORY_PORT));
    }
}
