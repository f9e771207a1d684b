package dev.kcp.runtime.server.install;

import dev.kcp.api.install.Client;
import dev.kcp.api.install.Installation;
import dev.kcp.api.install.Installer;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.plugin.Declarations;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses the installers that take part in an install, an uninstall or a check, by the state of their clients. */
public final class AgentInstallers {
    private record Entry(Installer installer, Optional<Client> client) {}

    private final List<Entry> entries = new ArrayList<>();

    public AgentInstallers(List<Declarations> plugins, Installation installation) throws IOException {
        for (Installer installer : Declarations.installers(plugins)) {
            entries.add(new Entry(installer, installer.client(installation)));
        }
    }

    /** Those of the named agents or else of the default ones, and those that are registered, which must follow an upgrade. */
    public List<Installer> toInstall(List<String> agents) {
        Predicate<Client> wanted = agents.isEmpty() ? Client::isDefault : named(agents);
        return withOthers(wanted.or(AgentInstallers::isRegistered));
    }

    /** Only those of the named agents. Without names, all that may have left something. */
    public List<Installer> toUninstall(List<String> agents) {
        if (agents.isEmpty()) {
            return toInstall(agents);
        }
        Predicate<Client> wanted = named(agents);
        return entries.stream()
                .filter(entry -> entry.client().filter(wanted).isPresent())
                .map(Entry::installer)
                .toList();
    }

    /** Those that are registered or, if none is, the default ones. */
    public List<Installer> toExamine() {
        return withOthers(this::isExpected);
    }

    /** Whether an agent's hooks should work. One without a client is registered by hand, if at all. */
    public boolean expects(String agent) {
        return clients().filter(client -> client.agent().equals(agent)).allMatch(this::isExpected);
    }

    /** The clients that are on this machine, and that these installers do not register with. */
    public List<Client> foundBeside(List<Installer> installers) {
        return entries.stream()
                .filter(entry -> !installers.contains(entry.installer()))
                .flatMap(entry -> entry.client().stream())
                .filter(client -> client.status() == Client.Status.FOUND)
                .toList();
    }

    private boolean isExpected(Client client) {
        return isRegistered(client) || (client.isDefault() && clients().noneMatch(AgentInstallers::isRegistered));
    }

    private Predicate<Client> named(List<String> agents) {
        List<String> known = clients().map(Client::agent).toList();
        List<String> names = agents.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new BadInputException("no plugin has the agent '" + Text.oneLine(name, 60) + "'; --agent takes "
                        + String.join(", ", known));
            }
        }
        return client -> names.contains(client.agent());
    }

    /** The installers whose clients pass a test, and those that have none. */
    private List<Installer> withOthers(Predicate<Client> test) {
        return entries.stream()
                .filter(entry -> entry.client().stream().allMatch(test))
                .map(Entry::installer)
                .toList();
    }

    private Stream<Client> clients() {
        return entries.stream().flatMap(entry -> entry.client().stream());
    }

    private static boolean isRegistered(Client client) {
        return client.status() == Client.Status.REGISTERED;
    }
}
