package dev.kcp.plugins.webfetch;

import dev.kcp.api.PluginContext;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.plugins.webfetch.WebFetchPlugin.Command;
import dev.kcp.plugins.webfetch.net.Access;
import dev.kcp.plugins.webfetch.net.FetchFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** One call of {@code kcp fetch} or of its MCP twin. */
record Fetch(PluginContext context, PageCache cache, Caller caller, boolean byModel) {
    Reply run(Command command) throws InterruptedException {
        HttpUrl url = Urls.typed(command.url());
        Pages pages;
        Page page;
        try {
            pages = new Pages(context, cache, caller, access(), command.force());
            page = pages.get(url, _ -> true);
        } catch (FetchFailure e) {
            throw new BadInputException("cannot fetch " + Preview.clip(url.toString()) + ": "
                    + Preview.line(String.valueOf(e.getMessage()), 600));
        }
        Fetched first = keep(command, url, page);
        if (command.depth() > 0) {
            var linked = new ArrayList<Fetched>();
            List<String> notes = new Crawl(pages, url, page)
                    .run(
                            command.depth(),
                            context.config().get(Settings.MAX_PAGES),
                            caller.progress(),
                            (request, found) -> linked.add(keep(command, request, found)));
            // Stored last, so that a label which all the pages share means the first.
            first = keep(command, url, page).with(linked, notes);
        }
        return command.print()
                ? new Reply(whole(first), first, 0, leftOut(first, page))
                : new Reply(new Preview(context::tokens).of(first, page), first);
    }

    private Access access() {
        return byModel
                ? Access.model(
                        context.permissions(caller).refusing("WebFetch"),
                        context.config().get(Settings.ALLOW_PRIVATE))
                : Access.PERSON;
    }

    private Fetched keep(Command command, HttpUrl request, Page page) {
        String label = command.label() == null || command.label().isBlank() ? request.toString() : command.label();
        Optional<PageCache.Stored> kept = cache.keep(caller.session(), request.toString(), label, page);
        return new Fetched(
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

    private static String whole(Fetched first) {
        return Stream.concat(
                        Stream.of(first.text()),
                        first.linked().stream().map(linked -> "<!-- " + linked.url() + " -->\n\n" + linked.text()))
                .collect(Collectors.joining("\n"));
    }

    private static String leftOut(Fetched first, Page page) {
        return page.rest().isEmpty()
                ? ""
                : page.rest().length() + " more characters of the page, such as comments or sidebars, were left out"
                        + (first.rest() == null ? "" : "; they are in: kcp show " + first.rest());
    }
}
