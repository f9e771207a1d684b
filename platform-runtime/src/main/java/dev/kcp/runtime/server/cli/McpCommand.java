package dev.kcp.runtime.server.cli;

import picocli.CommandLine.Command;

/** Only the help: the thin client runs this command by itself. */
@Command(aliases = "serve", description = "Serves MCP on standard input and output.")
public final class McpCommand {}
