package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * Sends a request to its view.
 *
 * @param opener who ran {@code kcp dashboard}, since a request has no folder and no variables of its own
 */
record Views(PluginContext context, Caller opener) {
    /** The date in the daemon's zone, by whose days the savings are counted. */
    record Today(String date) {}

    Reply answer(Request request) {
        Object data = switch (request.view()) {
            case "savings" -> context.monitor().savings(request.days());
            case "today" -> new Today(LocalDate.now(ZoneId.systemDefault()).toString());
            case "search" -> new SearchView(context).find(request);
            case "projects" -> new SessionListView(context).projects();
            case "sessions" -> new SessionListView(context).page(request);
            case "session" -> new SessionView(context).read(request.requiredId(), request.at());
            case "context" -> new SessionView(context).contents(request.requiredId());
            case "cuts" -> new CutView(context).list(request.page());
            case "cut" -> new CutView(context).compare(request);
            case "dropped" -> new CutView(context).lines(request);
            case "text" -> new TextView(context).read(request.requiredId(), request.at());
            case "status" -> new StatusView(context).status(opener.folder(), request.days());
            case "progress" -> new StatusView(context).progress();
            case "checks" -> context.monitor().findings(opener);
            default -> throw new BadInputException("there is no such view");
        };
        return new Reply("", data);
    }
}
