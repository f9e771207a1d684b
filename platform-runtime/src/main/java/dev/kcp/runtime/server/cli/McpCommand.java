package dev.kcp.runtime.server.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Only the help: the thin client runs this command by itself. */
@Command(aliases = "serve", description = "Serves MCP on standard input and output.")
public final class McpCommand {
    @Option(names = "--agent", paramLabel = "NAME", description = "Offer only the tools that suit this agent.")
    @Nullable
    String agent;
}
