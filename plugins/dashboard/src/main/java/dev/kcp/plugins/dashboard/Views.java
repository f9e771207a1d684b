package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;

/** Sends a request to its view. */
record Views(PluginContext context) {
    Reply answer(Request request, Caller caller) {
        Object data = switch (request.view()) {
            case "savings" -> context.monitor().savings(request.days());
            case "search" -> new SearchView(context).find(request);
            case "projects" -> new SessionListView(context).projects();
            case "sessions" -> new SessionListView(context).page(request);
            case "session" -> new SessionView(context).read(request.requiredId(), request.at());
            case "cuts" -> new CutView(context).list(request.page());
            case "cut" -> new CutView(context).compare(request.requiredId());
            case "dropped" -> new CutView(context).lines(request.requiredId(), request.at());
            case "text" -> new TextView(context).read(request.requiredId(), request.at());
            case "status" -> new StatusView(context).status(caller.folder(), request.days());
            case "jobs" -> context.monitor().jobs();
            default -> throw new BadInputException("there is no such view");
        };
        return new Reply("", data);
    }
}
