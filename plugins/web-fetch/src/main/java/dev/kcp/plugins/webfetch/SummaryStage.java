package dev.kcp.plugins.webfetch;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.store.Capture;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Keeps what the agent's own fetch tool returned. That is a model's answer about the page, so it has an identity and a
 * label of its own, and never takes the page's place.
 */
final class SummaryStage {
    /** Matches the results that hold no summary, though the agent reports them as successes. */
    private static final Pattern NO_PAGE = Pattern.compile("REDIRECT DETECTED|The server returned HTTP \\d{3}");

    private SummaryStage() {}

    static Outcome keep(PluginContext context, PostToolUse event) {
        String url = event.call().subject();
        String question = context.storage()
                .mask(event.call().text("prompt").orElse(""))
                .strip()
                .replaceAll("\\s+", " ");
        String answer = Optional.ofNullable(event.result().originalId())
                .flatMap(context.storage()::original)
                .orElse(event.result().text());
        if (!url.isBlank() && !answer.isBlank() && !NO_PAGE.matcher(answer).lookingAt()) {
            String name = "Summary of " + url;
            context.captures()
                    .keep(
                            event.session(),
                            new Capture.Draft(
                                    WebFetchPlugin.COLLECTION,
                                    name,
                                    name,
                                    "> A model's summary of " + url + ", not the page. It was asked: " + question
                                            + "\n\n" + answer,
                                    name + "\n" + question,
                                    Map.of("url", url, "format", "markdown", "kind", "summary")));
        }
        return Outcome.none();
    }
}
