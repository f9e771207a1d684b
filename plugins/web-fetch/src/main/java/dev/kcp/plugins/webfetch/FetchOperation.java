package dev.kcp.plugins.webfetch;

import dev.kcp.api.PluginContext;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.View;
import dev.kcp.plugins.webfetch.WebFetchPlugin.Command;
import dev.kcp.plugins.webfetch.net.AccessPolicy;
import dev.kcp.plugins.webfetch.net.FetchException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** One call of {@code kcp fetch} or {@code kcp_fetch_and_index}. */
record FetchOperation(PluginContext context, PageCache cache, Caller caller, boolean isAgent) {
    Reply run(Command command) throws InterruptedException {
        HttpUrl url = Urls.parse(command.url());
        PageLoader loader;
        Page page;
        try {
            loader = new PageLoader(context, cache, caller, access(), command.force());
            page = loader.get(url, _ -> true);
        } catch (FetchException e) {
            throw new BadInputException("cannot fetch " + Preview.clip(url.toString()) + ": "
                    + Text.oneLine(String.valueOf(e.getMessage()), 600));
        }
        FetchResult first = keep(command, url, page);
        if (command.depth() > 0) {
            var linked = new ArrayList<FetchResult>();
            List<String> notes = new Crawler(loader, url, page)
                    .run(
                            command.depth(),
                            context.config().get(Settings.MAX_PAGES),
                            caller.progress(),
                            (request, found) -> linked.add(keep(command, request, found)));
            // A shared label names the newest capture, so the first page is stored again after the others.
            first = keep(command, url, page).with(linked, notes);
        }
        return command.print()
                ? new Reply(whole(first), first, 0, leftOut(first, page)).shownAs(new View.Verbatim(whole(first)))
                : new Reply(new Preview(context::tokens).of(first, page), first)
                        .asPreviewOf(page.text().length());
    }

    private AccessPolicy access() {
        return isAgent
                ? AccessPolicy.forAgent(
                        context.permissions(caller)::refusing, context.config().get(Settings.ALLOW_PRIVATE))
                : AccessPolicy.UNRESTRICTED;
    }

    private FetchResult keep(Command command, HttpUrl request, Page page) {
        String label = command.label() == null || command.label().isBlank() ? request.toString() : command.label();
        Optional<PageCache.Stored> kept = cache.keep(caller.session(), request.toString(), label, page);
        return new FetchResult(
                kept.map(stored -> stored.page().id()).orElse(null),
                kept.map(stored -> stored.page().label()).orElse(label),
                page.url(),
                page.title(),
                page.source().name().toLowerCase(Locale.ROOT),
                (int) page.text().lines().count(),
                kept.flatMap(PageCache.Stored::rest).orElse(null),
                command.print() ? page.text() : null,
                List.of(),
                List.of());
    }

    private static String whole(FetchResult first) {
        return Stream.concat(
                        Stream.of(first.text()),
                        first.linked().stream().map(linked -> "<!-- " + linked.url() + " -->\n\n" + linked.text()))
                .collect(Collectors.joining("\n"));
    }

    private static String leftOut(FetchResult first, Page page) {
        return page.rest().isEmpty()
                ? ""
                : page.rest().length() + " more characters of the page, such as comments or sidebars, were left out"
                        + (first.rest() == null ? "" : "; they are in: kcp show " + first.rest());
    }
}
