package dev.kcp.runtime.server.cli;

import picocli.CommandLine.Option;

/** The option of every command that prints results. */
final class JsonOption {
    @Option(names = "--json", description = "Print JSON.")
    boolean wanted;
}
