package dev.kcp.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    static final Path ROOT = Path.of(System.getProperty("basedir")).getParent();

    /** The thin clients load no plugin, yet must tell a hook from a tool call, and choose its deadline. MCP has an isError too. */
    private static final List<String> KNOWN_TO_CLIENTS = List.of(
            "client/ClientMain.class: hook_event_name",
            "client/HookClient.class: hook_event_name",
            "client/Messages.class: isError",
            "client/RpcMessage.class: hook_event_name",
            "client/RpcMessage.class: kcp_hook");

    /** A released migration script is never edited. */
    private static final List<String> IN_RELEASED_SCRIPTS =
            List.of("store/archive-3.sql: store-postgres", "store/originals-3.sql: index");

    /** The label of a plugin's commands is spelt like the folder of manifests. */
    private static final String COINCIDENCE = "server/cli/PluginsCommand$Listed.class: commands";

    private static Architecture kcp;
    private static RuntimeRules runtime;

    @BeforeAll
    static void readTheBuild() throws Exception {
        kcp = Architecture.of(ROOT);
        runtime = new RuntimeRules(
                "dev.kcp.runtime",
                kcp.named("platform-runtime").classes(),
                Literal.in(Part.classesOf(ROOT.resolve("platform-runtime"))));
    }

    @Test
    void everyPartIsFoundWithItsClasses() {
        assertThat(kcp.parts())
                .allSatisfy(part -> assertThat(part.classes()).as(part.folder()).isNotEmpty())
                .map(Part::folder)
                .contains("platform-api", "platform-runtime", "manifests", "plugins/event-log", "plugins/testkit");
    }

    @Test
    void theApiNeedsOnlyTheJdkAndJSpecify() {
        assertThat(kcp.apiNeedsOnlyTheJdkAndJSpecify()).isEmpty();
    }

    @Test
    void theRuntimeKnowsNoPlugin() {
        assertThat(kcp.runtimeKnowsNoPlugin()).isEmpty();
    }

    @Test
    void noPluginReachesTheRuntimeOrAnotherPlugin() {
        assertThat(kcp.noPluginReachesTheRuntimeOrAnotherPlugin()).isEmpty();
    }

    @Test
    void noModuleHasACycleOfPackages() {
        assertThat(kcp.noPackageCycles()).isEmpty();
    }

    @Test
    void theRuntimesAreasDependOnlyDownwards() {
        assertThat(runtime.everyClassIsInAnArea()).isEmpty();
        assertThat(runtime.areasDependOnlyDownwards()).isEmpty();
    }

    @Test
    void onlyTheDaemonKnowsTheCompositionRoot() {
        assertThat(runtime.classes().contain("dev.kcp.runtime.server.daemon.Platform"))
                .isTrue();
        assertThat(runtime.onlyTheDaemonKnowsTheCompositionRoot()).isEmpty();
    }

    @Test
    void theRuntimesStringsNameNoAgentAndNothingOfAPlugin() throws Exception {
        List<Word> words = PluginWords.of(ROOT, kcp.parts());

        assertThat(words)
                .map(Word::text)
                .as("a sample of each kind of word")
                .contains("claude", "tool_input", "Bash", "event-log", "kcp_execute", "scan", "CLAUDE_CONFIG_DIR");
        assertThat(runtime.mentionsOf(words))
                .containsOnlyKeys(Stream.of(KNOWN_TO_CLIENTS, IN_RELEASED_SCRIPTS, List.of(COINCIDENCE))
                        .flatMap(List::stream)
                        .toList());
    }
}
