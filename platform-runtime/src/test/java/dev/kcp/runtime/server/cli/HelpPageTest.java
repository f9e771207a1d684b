package dev.kcp.runtime.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.tool.CommandHelp;
import dev.kcp.runtime.server.terminal.Terminal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;

class HelpPageTest {
    private final ToolNames names = new ToolNames(Map.of("crew_find", "crew find"));
    private final CommandSpec root = CommandSpec.create().name("kcp");
    private final CommandSpec crew = group("crew", "find", "Finds a member.");
    private final CommandSpec boat = group("boat", "row", "Rows 100%% of the way, for crew_find.");
    private final HelpPage page = new HelpPage(
            List.of(CommandHelp.of("crew", CommandHelp.Section.STORE, "Manages the crew.", "kcp crew find ann")),
            names,
            Terminal.PLAIN);

    private CommandSpec group(String name, String command, String description) {
        CommandSpec below = CommandSpec.create();
        below.usageMessage().description(description);
        CommandSpec group = CommandSpec.create();
        root.addSubcommand(name, group);
        return group.addSubcommand(command, below);
    }

    @Test
    void aPluginPlacesItsGroupAndOneThatSaysNothingComesLast() {
        assertThat(page.of(root))
                .containsSubsequence(
                        "Store and share more:\n  crew  Manages the crew.\n",
                        "More:\n  boat  Rows 100% of the way, for 'kcp crew find'.\n");
        assertThat(page.of(boat)).startsWith("Usage: kcp boat COMMAND\n");
    }

    @Test
    void aGroupsExampleServesTheCommandThatItRuns() {
        assertThat(page.of(crew.subcommands().get("find").getCommandSpec())).contains("Examples:\n  kcp crew find ann");
    }

    @Test
    void storedTextAndTheUsersOwnWordsKeepAToolsName() {
        assertThat(names.rewordNotes("call crew_find\n[kcp: stored as 'crew_find'; crew_find reads it]\ncrew_find"))
                .isEqualTo("call crew_find\n[kcp: stored as 'crew_find'; 'kcp crew find' reads it]\ncrew_find");
    }
}
