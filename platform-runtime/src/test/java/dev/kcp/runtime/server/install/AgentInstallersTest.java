package dev.kcp.runtime.server.install;

import static dev.kcp.api.install.Client.Status.ABSENT;
import static dev.kcp.api.install.Client.Status.FOUND;
import static dev.kcp.api.install.Client.Status.REGISTERED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.install.Client;
import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.plugin.Declarations;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AgentInstallersTest {
    private record Fake(String name, Client.Status status) implements Installer {
        @Override
        public Optional<Client> client(Installation installation) {
            return name.equals("preview")
                    ? Optional.empty()
                    : Optional.of(new Client(name, name, status, name.equals("usual")));
        }
    }

    @Test
    void aPlainInstallTakesTheDefaultAgentAndNamesTheOthersThatItFound() throws IOException {
        AgentInstallers all = installers(ABSENT, FOUND, ABSENT);
        List<Installer> chosen = all.toInstall(List.of());

        assertThat(names(chosen)).containsExactly("usual", "preview");
        assertThat(all.foundBeside(chosen)).map(Client::agent).containsExactly("second");
        assertThat(all.toExamine()).isEqualTo(chosen);
    }

    @Test
    void aNamedAgentTakesThePlaceOfTheDefaultAndRegisteredOnesFollow() throws IOException {
        assertThat(names(installers(FOUND, ABSENT, REGISTERED).toInstall(List.of(" Second"))))
                .containsExactly("second", "third", "preview");
    }

    @Test
    void anUninstallTakesOnlyTheNamedOrElseAllThatMayHaveLeftSomething() throws IOException {
        AgentInstallers all = installers(FOUND, REGISTERED, FOUND);

        assertThat(names(all.toUninstall(List.of("third")))).containsExactly("third");
        assertThat(names(all.toUninstall(List.of()))).containsExactly("usual", "second", "preview");
    }

    @Test
    void theDefaultAgentIsNotExpectedWhereOnlyAnotherIsRegistered() throws IOException {
        AgentInstallers all = installers(FOUND, REGISTERED, ABSENT);

        assertThat(names(all.toExamine())).containsExactly("second", "preview");
        assertThat(List.of("usual", "second", "third", "by-hand"))
                .filteredOn(all::expects)
                .containsExactly("second", "by-hand");
    }

    @Test
    void anUnknownAgentIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> installers(FOUND, FOUND, FOUND).toInstall(List.of("fourth")))
                .isInstanceOf(BadInputException.class)
                .hasMessage("no plugin has the agent 'fourth'; --agent takes usual, second, third");
    }

    private static AgentInstallers installers(Client.Status usual, Client.Status second, Client.Status third)
            throws IOException {
        List<Installer> all = List.of(
                new Fake("usual", usual),
                new Fake("second", second),
                new Fake("third", third),
                new Fake("preview", ABSENT));
        return new AgentInstallers(
                List.of(new Declarations("plugin", List.of(), all, List.of(), List.of(), List.of())), null);
    }

    private static List<String> names(List<Installer> installers) {
        return installers.stream().map(installer -> ((Fake) installer).name()).toList();
    }
}
