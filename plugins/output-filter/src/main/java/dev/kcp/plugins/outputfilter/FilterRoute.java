package dev.kcp.plugins.outputfilter;

import dev.kcp.api.PluginContext;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Route;
import dev.kcp.api.tool.Tool;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.ShellLine;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code POST /filter/KEY}, by which the clients of kcp-commands have output shortened by a manifest. */
record FilterRoute(PluginContext context, ManifestLibrary manifests) {
    private static final int KCP_COMMANDS_PORT = 7734;

    record Arguments(
            @Arg("A manifest's key, such as git-log") String key,
            @Arg("The output") String body) {}

    Tool<Arguments> tool() {
        return Tool.of(
                        "Shortens a command's output.",
                        Arguments.class,
                        (given, caller) -> Reply.of(command(given.key(), caller.folder())
                                .map(command -> context.shorten(caller.session(), command, given.body(), 0))
                                .orElse(given.body())))
                .http(new Route("POST", "/filter/{key}", 200).alsoOnLegacyPort(KCP_COMMANDS_PORT));
    }

    /** A command line that has this manifest. Any dash of the key may be the space before a subcommand. */
    private Optional<String> command(String key, Path folder) {
        return Stream.concat(
                        Stream.of(key),
                        IntStream.range(0, Math.min(key.length(), 100))
                                .filter(at -> key.charAt(at) == '-')
                                .mapToObj(at -> key.substring(0, at) + " " + key.substring(at + 1)))
                .filter(line -> manifests
                        .find(ShellLine.parse(line), folder)
                        .filter(match -> match.key().equals(key))
                        .isPresent())
                .findFirst();
    }
}
