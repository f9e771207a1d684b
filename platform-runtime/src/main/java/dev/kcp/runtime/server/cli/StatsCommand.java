package dev.kcp.runtime.server.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.pipeline.savings.Savings;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.store.Stores;
import java.io.IOException;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Shows the share of tokens and cost that kcp saved, where the rest goes, and what it remembers.")
public final class StatsCommand implements Callable<Integer> {
    private final Stores stores;
    private final PluginHost host;
    private final Meter meter;
    private final Console console;

    @Mixin
    final DaysOption days = new DaysOption();

    @Mixin
    final JsonOption json = new JsonOption();

    public StatsCommand(Stores stores, PluginHost host, Meter meter, Console console) {
        this.stores = stores;
        this.host = host;
        this.meter = meter;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Savings savings = Savings.of(
                meter.bill(days.count()), stores.usage().bySession(days.count()).values(), meter.report(days.count()));
        ObjectNode data = Mappers.SHARED.valueToTree(savings);
        var text = new StringJoiner("\n\n").add(savings.describe(host.current(), false));
        host.current().statsSections().forEach((name, section) -> {
            data.putIfAbsent(name, Mappers.SHARED.valueToTree(section.data()));
            text.add(section.text());
        });
        console.print(json.wanted, data, text.toString());
        return 0;
    }
}
