package dev.kcp.runtime.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Document;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FaultLog;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.plugin.Samples.BadTool;
import dev.kcp.runtime.plugin.Samples.Declaring;
import dev.kcp.runtime.plugin.Samples.Foreign;
import dev.kcp.runtime.plugin.Samples.Later;
import dev.kcp.runtime.plugin.Samples.LifeCycle;
import dev.kcp.runtime.plugin.Samples.Other;
import dev.kcp.runtime.plugin.Samples.Peeking;
import dev.kcp.runtime.plugin.Samples.Plain;
import dev.kcp.runtime.plugin.Samples.Refusing;
import dev.kcp.runtime.plugin.Samples.Sooner;
import dev.kcp.runtime.plugin.Samples.Wrapped;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.mask.SecretPatterns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PluginHostTest {
    @TempDir
    Path folder;

    private Home home;
    private ConfigFile config;
    private Stores stores;
    private PluginHost host;

    @BeforeEach
    void makeAHome() throws IOException {
        home = new Home(Files.createDirectory(folder.resolve("home")));
        config = new ConfigFile(home.config());
        stores = new Stores(home.data(), InstantSource.system(), _ -> {});
    }

    @AfterEach
    void close() {
        if (host != null) {
            host.close();
        }
        stores.close();
    }

    @Test
    void aJarRunsFromWhenItIsDroppedInUntilItIsDeleted() throws IOException {
        assertThat(refresh().jars()).isEmpty();

        Path jar = SampleJar.providing(Plain.class).writeTo(users("Team-1.0.jar"));
        assertThat(states()).containsExactly("team RUNNING");

        Files.delete(jar);
        assertThat(states()).isEmpty();
        assertThat(journal()).containsExactly("start Plain", "stop Plain");
    }

    @Test
    void theUsersPluginsComeBeforeTheBundledOnesAndThenByIdButTheirInstructionsByIdAlone() throws IOException {
        SampleJar.providing(Plain.class).writeTo(bundled("a.jar"));
        SampleJar.providing(Other.class).writeTo(users("c.jar"));
        SampleJar.providing(Declaring.class).writeTo(users("b.jar"));

        assertThat(refresh().services(String.class)).containsExactly("Declaring", "Other", "Plain");
        assertThat(refresh().instructions()).containsExactly("Plain", "Declaring", "Other");
    }

    @Test
    void aJarTakesTheBundledOnesPlaceUnlessItFails() throws IOException {
        SampleJar.providing(Plain.class).writeTo(bundled("team.jar"));
        Path mine =
                SampleJar.providing(Other.class).attribute("Plugin-Id", "team").writeTo(users("mine.jar"));
        assertThat(refresh().instructions()).containsExactly("Other");

        Files.delete(mine);
        SampleJar.providing(BadTool.class).writeTo(users("team.jar"));
        assertThat(refresh().instructions()).containsExactly("Plain");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anIllFormedToolFailsAPluginWhereverItLies(boolean isBundled) throws IOException {
        SampleJar.providing(BadTool.class).writeTo(isBundled ? bundled("bad.jar") : users("bad.jar"));

        assertThat(states()).singleElement().asString().startsWith("bad FAILED its start threw");
        assertThat(journal()).containsExactly("start BadTool", "stop BadTool");
    }

    @Test
    void aPluginThatFailsIsStoppedAndCostsOnlyItself() throws IOException {
        Files.createDirectories(home.plugins());
        Files.writeString(users("corrupt.zip"), "not a zip");
        SampleJar.of().writeTo(users("empty.jar"));
        SampleJar.providing(Plain.class).attribute("Plugin-Requires", "2.0").writeTo(users("future.jar"));
        SampleJar.providing(Plain.class)
                .attribute("Plugin-Dependencies", "a?, b@1.0.0")
                .writeTo(users("needy.jar"));
        SampleJar.of().attribute("Plugin-Class", Plain.class.getName()).writeTo(users("odd.jar"));
        SampleJar.providing(Refusing.class).writeTo(users("refuses.jar"));
        SampleJar.of(LifeCycle.class)
                .attribute("Plugin-Class", LifeCycle.class.getName())
                .writeTo(users("sound.jar"));

        assertThat(states())
                .zipSatisfy(
                        List.of(
                                "corrupt FAILED it is not a readable jar",
                                "empty FAILED it names no plugin",
                                "future FAILED it needs plugin API 2.0, and this kcp has 1.1",
                                "needy FAILED it depends on the plugin b,",
                                "odd FAILED its Plugin-Class " + Plain.class.getName()
                                        + " does not extend org.pf4j.Plugin",
                                "refuses FAILED its start threw an error: no licence",
                                "sound RUNNING it has no extension that implements dev.kcp.api.Plugin"),
                        (state, start) -> assertThat(state).startsWith(start));
        assertThat(journal()).containsExactly("start Refusing", "stop Refusing");
    }

    @ParameterizedTest
    @CsvSource({"any.jar, '', true", "any.jar, '', false", "any.zip, '', true", "any.zip, any-2.1/, false"})
    void aPf4jPluginStartsBeforeItsExtensionsAndStopsAfterThem(String file, String top, boolean indexed)
            throws IOException {
        SampleJar jar = SampleJar.of(LifeCycle.class, Later.class, Sooner.class)
                .properties(
                        "plugin.id=Welcome",
                        "plugin.class=" + LifeCycle.class.getName(),
                        "plugin.version=2.1.0",
                        "plugin.requires=*",
                        "plugin.dependencies=");
        Path path = (indexed ? jar.indexing(Later.class, Sooner.class) : jar).writeTo(users(file), top);

        assertThat(states()).containsExactly("welcome RUNNING");
        assertThat(refresh().jars().getFirst().version()).isEqualTo("2.1.0");
        assertThat(refresh().instructions()).containsExactly("Sooner", "Later");

        host.reload(Set.of(path));
        assertThat(journal()).containsExactly("start LifeCycle", "start Sooner", "start Later");
        Files.delete(path);
        refresh();
        assertThat(journal()).endsWith("stop Later", "stop Sooner", "stop LifeCycle");
    }

    @Test
    void aPluginClassMayTakeTheWrapperAndBeTheKcpPluginItself() throws IOException {
        Path zip = SampleJar.of(Wrapped.class, Foreign.class)
                .attribute("Plugin-Class", Wrapped.class.getName())
                .attribute("Plugin-Version", "3.0")
                .writeTo(users("both-3.0.zip"));

        assertThat(states())
                .singleElement()
                .asString()
                .startsWith("both RUNNING its extension " + Foreign.class.getName() + " does not implement");
        Files.delete(zip);
        refresh();
        assertThat(journal()).containsExactly("start both 3.0", "stop Wrapped");
    }

    @Test
    void onlyAPf4jPluginSeesPf4jAndNoneSeesTheRestOfTheHost() throws IOException {
        Path plain = SampleJar.providing(Peeking.class).writeTo(users("plain.jar"));
        assertThat(refresh().instructions()).isEmpty();

        Files.delete(plain);
        SampleJar.of(Peeking.class).indexing(Peeking.class).writeTo(users("extension.jar"));
        assertThat(refresh().instructions()).containsExactly("org.pf4j.Plugin", "org.slf4j.Logger");
    }

    @Test
    void aPluginSeesItsOwnVariablesAtItsStartAndIsPublishedBeforeItsJobRuns() throws IOException {
        SampleJar.providing(Declaring.class).writeTo(users("team.jar"));

        refresh().running().getFirst().jobs().getFirst().runAndWait(Deadline.in(Duration.ofMinutes(1)));

        assertThat(journal()).startsWith("start Declaring", "blue null", "job sees [Declaring]");
    }

    @Test
    void aDisabledPluginOfEitherFormDeclaresWithoutBeingStarted() throws IOException {
        Files.writeString(home.config(), "plugins.disabled: [a, B, c]");
        SampleJar.providing(Declaring.class).writeTo(users("a.jar"));
        SampleJar.of(LifeCycle.class, Sooner.class)
                .attribute("Plugin-Class", LifeCycle.class.getName())
                .writeTo(users("b.zip"));
        SampleJar.of(Wrapped.class)
                .attribute("Plugin-Class", Wrapped.class.getName())
                .writeTo(users("c.jar"));

        assertThat(refresh().running()).isEmpty();
        assertThat(host.declarations()).flatMap(Declarations::variables).containsExactly("TEAM", "SOONER", "WRAPPED");
        assertThat(home.root().resolve(Samples.JOURNAL)).doesNotExist();

        Files.delete(home.config());
        assertThat(refresh().running()).hasSize(3);
        assertThat(host.declarations()).hasSize(3);
        assertThat(home.run().resolve("tmp/inactive")).doesNotExist();
    }

    @Test
    void theCallsBehindADisabledPluginsDocumentsAreUnknown() throws IOException {
        SampleJar.providing(Declaring.class).writeTo(users("a.jar"));
        var call = new Document("c", "calls", "", "text", Instant.EPOCH, "/shop", Map.of());
        var memo = new Document("m", "memos", "", "text", Instant.EPOCH, "/shop", Map.of());
        refresh();
        assertThat(host.lacksProvenance(call)).isFalse();

        Files.writeString(home.config(), "plugins.disabled: [a]");
        refresh();
        assertThat(host.lacksProvenance(call)).isTrue();
        assertThat(host.lacksProvenance(memo)).isFalse();
    }

    @Test
    void aProcessIsNoPersonIfAnAgentFailsToTell() throws IOException {
        var agents = new Agents(this::refresh, () -> host.declarations());
        var process = new Invocation(folder, Map.of("HOME", folder.toString()));
        refresh();
        assertThat(agents.callerOf(process).isAgent()).isFalse();

        SampleJar.providing(Samples.Confused.class).writeTo(users("a.jar"));
        assertThat(states()).containsExactly("a RUNNING");
        assertThat(agents.callerOf(process).isAgent()).isTrue();
    }

    @Test
    void withoutADaemonTooTheNewerJarOfAnIdCounts() throws IOException {
        Path old = SampleJar.providing(Plain.class).writeTo(users("team-1.jar"));
        Files.setLastModifiedTime(old, FileTime.from(Instant.EPOCH));
        SampleJar.providing(Declaring.class).writeTo(users("team-2.jar"));

        try (InactivePlugins plugins = InactivePlugins.withoutDaemon(_ -> {})) {
            assertThat(plugins.of(new App(folder), home))
                    .flatMap(Declarations::variables)
                    .containsExactly("TEAM");
        }
    }

    @Test
    void aCheckFindsTheIdOfAZipAndAnExtensionThatIsNotThere() throws IOException {
        Path zip = SampleJar.of(Sooner.class).properties("plugin.id=welcome").writeTo(folder.resolve("one/x.zip"));
        Path stale = SampleJar.of().indexing(Sooner.class).writeTo(folder.resolve("two/x.jar"));

        assertThat(JarCheck.of(zip)).isEqualTo(new JarCheck.Fit("welcome"));
        assertThat(JarCheck.of(stale))
                .isEqualTo(new JarCheck.Unfit("it cannot be loaded: class not found: " + Sooner.class.getName()));
    }

    @ParameterizedTest
    @CsvSource({
        "1, true",
        "1.0, true",
        "1.1.7, true",
        ">=1.0.0, true",
        "*, true",
        "0.0.1, true",
        ">=1.0.0 & <2.0.0, true",
        "~1.1, true",
        "1.2, false",
        "2.0.0, false",
        ">=1.2.0 & <2.0.0, false",
        "<1.0.0, false",
        "newest, false"
    })
    void aRequirementIsAVersionOrOneOfPf4jsExpressions(String required, boolean served) {
        assertThat(JarDescriptor.serves("1.1", required)).isEqualTo(served);
    }

    private Path users(String name) {
        return home.plugins().resolve(name);
    }

    private Path bundled(String name) {
        return folder.resolve("bundled").resolve(name);
    }

    private List<String> journal() throws IOException {
        return Files.readAllLines(home.root().resolve(Samples.JOURNAL));
    }

    private List<String> states() {
        return refresh().jars().stream()
                .map(jar -> (jar.id() + " " + jar.state() + " " + jar.reason()).strip())
                .toList();
    }

    private Plugins refresh() {
        config.refresh();
        if (host == null) {
            host = new PluginHost(folder.resolve("bundled"), services());
        }
        host.refresh();
        return host.current();
    }

    /** Without the parts that no sample uses. */
    private HostServices services() {
        InstantSource clock = InstantSource.system();
        var faults = new FaultLog(home, clock);
        var starter = new Invocation(folder, Map.of("HOME", folder.toString(), "TEAM", "blue", "TOKEN", "secret"));
        return new HostServices(
                home,
                config,
                clock,
                stores,
                null,
                null,
                null,
                new SecretPatterns(home.data().resolve("patterns.json"), config::current),
                null,
                null,
                null,
                null,
                List::of,
                faults,
                () -> host.current(),
                null,
                new HostedAgentContext(home, new App(folder), config, null, faults),
                new DaemonEnvironment(starter, () -> host.declarations()),
                null,
                null,
                () -> {});
    }
}
