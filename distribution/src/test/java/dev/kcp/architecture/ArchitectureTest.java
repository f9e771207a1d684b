package dev.kcp.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    static final Path ROOT = Path.of(System.getProperty("basedir")).getParent();

    private static Architecture kcp;

    @BeforeAll
    static void readTheBuild() throws Exception {
        kcp = Architecture.of(ROOT);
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
}
