package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import java.io.IOException;
import java.net.URI;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code kcp dashboard}: prints the address, and opens it in a browser. */
record OpenCommand(PluginContext context) {
    record Arguments(
            @Arg(value = "Start a browser, if there is a display", defaultValue = "true")
            boolean browser,

            @Arg("The view to open: savings, search, sessions, cuts or status") @Nullable
            String at) {}

    /** A view's name, as {@code VIEWS} in app.js has it, and its parameters, as the page's address has them. */
    private static final Pattern PLACE =
            Pattern.compile("(?:savings|search|text|sessions?|cuts?|status)(?:\\?(?:[\\w=&+.*:-]|%\\p{XDigit}{2})*+)?");

    /** What {@code --json} prints. */
    record Opened(String url, int port, boolean browser) {}

    Reply open(Arguments given, Caller caller) throws IOException, InterruptedException {
        String place = given.at();
        if (place != null && !PLACE.matcher(place).matches()) {
            throw new BadInputException(
                    "--at takes a view (savings, search, sessions, cuts or status), or the place that a closed page gives");
        }
        URI address = URI.create(context.visit(DashboardPlugin.SITE) + (place == null ? "" : "/" + place));
        boolean opened = given.browser() && new Browser(caller).open(address);
        String advice = opened
                ? "Your browser is opening the dashboard. If it does not, use this address."
                : "Open this address in a browser.";
        String tunnel = opened || !caller.environment().containsKey("SSH_CONNECTION")
                ? ""
                : "\nFrom your own machine, first run: ssh -N -L " + address.getPort() + ":127.0.0.1:"
                        + address.getPort() + " THIS_HOST";
        return new Reply(
                address + "\n" + advice + " It works once, within 5 minutes." + tunnel,
                new Opened(address.toString(), address.getPort(), opened));
    }
}
