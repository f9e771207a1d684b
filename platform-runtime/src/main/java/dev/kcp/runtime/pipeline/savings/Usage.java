package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.service.CommandCatalog;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.token.Tokenizer;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.secret.Secrets;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts in tokens, of one command or other tool in one session. */
public record Usage(String sessionId, String tool, CommandCatalog.Entry command, UsageCounters.Counts tokens) {
    private static final CommandCatalog.Entry NO_COMMAND = new CommandCatalog.Entry("", true);
    private static final int MAX_NAME_LENGTH = 60;

    /** Takes the running plugins, of which one may know the command. */
    public static Usage of(Effect effect, Tokenizer tokenizer, Plugins plugins) {
        CommandCatalog.Entry command = effect.command().isEmpty()
                ? NO_COMMAND
                : plugins.describe(effect.session(), effect.command()).orElse(NO_COMMAND);
        return new Usage(
                effect.session().id(),
                effect.tool(),
                new CommandCatalog.Entry(
                        Text.oneLine(Secrets.mask(command.name()), MAX_NAME_LENGTH), command.hasFilter()),
                effect.counts(tokenizer::count));
    }

    /** A tool's name as a report may print it. */
    static String nameOf(String tool) {
        return Text.oneLine(tool, 2 * MAX_NAME_LENGTH);
    }

    /** This usage with another's tokens added. */
    public Usage plus(Usage more) {
        return new Usage(sessionId, tool, command, tokens.plus(more.tokens));
    }

    /** Adds up the tokens of those with equal names, in the order of the names. */
    static Map<String, UsageCounters.Counts> sumBy(Stream<Usage> usages, Function<Usage, String> name) {
        return usages.collect(Collectors.toMap(name, Usage::tokens, UsageCounters.Counts::plus, TreeMap::new));
    }

    static UsageCounters.Counts sum(Collection<Usage> usages) {
        return UsageCounters.sum(usages.stream().map(Usage::tokens).toList());
    }

    /** What a report calls its tool. */
    String toolName() {
        return tool.isEmpty() ? "(session starts)" : tool;
    }

    String commandName() {
        return command.name();
    }

    boolean isCommand() {
        return !command.name().isEmpty();
    }
}
