package dev.kcp.runtime.server.cli;

import static dev.kcp.api.tool.CommandHelp.Section.EVERYDAY;
import static dev.kcp.api.tool.CommandHelp.Section.EXTEND;
import static dev.kcp.api.tool.CommandHelp.Section.INSPECT;
import static dev.kcp.api.tool.CommandHelp.Section.MAINTAIN;

import dev.kcp.api.tool.CommandHelp;
import java.util.List;

/** The places of the runtime's own commands in the help, in their order, and their examples. */
final class OwnHelp {
    static final List<CommandHelp> ALL = List.of(
            CommandHelp.of(
                    "search",
                    EVERYDAY,
                    "Searches past sessions and all else that is stored.",
                    "kcp search why did the migration fail",
                    "kcp search '\"connection refused\"' --project . --since 7d"),
            CommandHelp.of(
                    "show",
                    EVERYDAY,
                    "Prints a search hit, or output that was cut.",
                    "kcp show oa8e03b8aa2e5 --grep FAILED -C 3",
                    "kcp show 36b0d247:6@120"),
            CommandHelp.of("stats", EVERYDAY, "Shows the tokens and cost that kcp has saved.", "kcp stats --days 7"),
            CommandHelp.of("doctor", EVERYDAY, "Checks that kcp works, and gives the fix for each fault."),
            CommandHelp.of("replay", INSPECT, "Shows what kcp would have saved in past sessions."),
            CommandHelp.of(
                    "filter",
                    INSPECT,
                    "Shows what the model would get of some output.",
                    "seq 5000 | kcp filter --command ./build.sh"),
            CommandHelp.of("pipeline", INSPECT, "Shows what each stage costs and saves.", "kcp pipeline --days 7"),
            CommandHelp.of("install", MAINTAIN, "Installs kcp and registers it with your agents."),
            CommandHelp.of("uninstall", MAINTAIN, "Removes kcp. The data stays."),
            CommandHelp.of(
                    "config",
                    MAINTAIN,
                    "Shows or changes the settings.",
                    "kcp config get search.default_limit",
                    "kcp config set search.default_limit 20"),
            CommandHelp.of(
                    "forget",
                    MAINTAIN,
                    "Removes a session, a project or some text for good.",
                    "kcp forget 36b0d247",
                    "kcp forget --project ~/src/shop --dry-run"),
            CommandHelp.of("backup", MAINTAIN, "Writes all that is stored to one zip file.", "kcp backup ~/kcp.zip"),
            CommandHelp.of("restore", MAINTAIN, "Puts a backup in place of what is stored.", "kcp restore ~/kcp.zip"),
            CommandHelp.of(
                    "relink",
                    MAINTAIN,
                    "Joins a moved folder's history to its new place.",
                    "kcp relink ~/old/shop ~/src/shop"),
            CommandHelp.of("daemon", MAINTAIN, "Starts, stops or describes the daemon.", "kcp daemon status"),
            CommandHelp.of(
                    "plugins",
                    EXTEND,
                    "Lists, installs and switches plugins.",
                    "kcp plugins new my-plugin",
                    "kcp plugins install target/my-plugin.jar"),
            CommandHelp.of("completion", EXTEND, "Prints the completion script for bash and zsh."),
            CommandHelp.of("hook", EXTEND, "Answers an agent's hooks.", "kcp hook --trace < payload.json"),
            CommandHelp.of("mcp", EXTEND, "Serves MCP on standard input and output."));

    private OwnHelp() {}
}
