package dev.kcp.runtime.plugin;

import dev.kcp.runtime.store.Stores;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Makes the running plugins match the jars on disk and the user's settings. Only the host's thread uses it. */
final class PluginReconciler {
    private final Path copies;
    private final Stores stores;
    private final Pf4jManager manager;
    private final Consumer<Plugins> publisher;
    private final List<PluginJar> jars = new ArrayList<>();
    private Set<String> disabled = Set.of();
    private long nextCopy;

    PluginReconciler(Path copies, Libraries libraries, HostServices host, Consumer<Plugins> publisher) {
        this.copies = copies;
        this.stores = host.stores();
        this.manager = new Pf4jManager(copies, libraries, host);
        this.publisher = publisher;
    }

    /** Calls {@code stagesReady} once hooks need wait no longer: tools and jobs come after that. */
    void update(List<PluginJar.Source> sources, Set<String> nowDisabled, Runnable stagesReady) {

        // Switching a plugin off and on again gives a jar that failed another try.
        for (PluginJar jar : List.copyOf(jars)) {
            if (!sources.contains(jar.source())
                    || jar.awaitsStorage()
                    || (jar.hasFailed() && disabled.contains(jar.id()) && !nowDisabled.contains(jar.id()))) {
                discard(jar);
            }
        }
        disabled = nowDisabled;
        for (PluginJar.Source source : sources) {
            if (jars.stream().noneMatch(jar -> jar.source().equals(source))) {
                jars.add(new PluginJar(source, copies.resolve(Long.toString(nextCopy++))));
            }
        }
        jars.sort(Comparator.comparing(PluginJar::id).thenComparing(PluginJar::source, PluginJar.Source.PRECEDENCE));
        // Where a jar's tools fail it, the next round tries the next best of its id.
        do {
            List<PluginJar> started = startDue();
            stagesReady.run();
            started.forEach(jar -> jar.finishStart(manager, this::publish));
        } while (!due().isEmpty());
    }

    /** Starts and publishes the best jar of each id that will start, and returns those that were tried. */
    private List<PluginJar> startDue() {
        var tried = new ArrayList<PluginJar>();
        for (List<PluginJar> due = due(); !due.isEmpty(); due = due()) {
            due.forEach(jar -> jar.beginStart(manager));
            // The time that a salvage or a migration takes is not held against the plugins that wait for it.
            stores.openArchive();
            for (PluginJar jar : due) {
                if (!jar.hasFailed()) {
                    jar.awaitStart(manager);
                }
                publish();
            }
            tried.addAll(due);
        }
        publish();
        return tried;
    }

    /** The ids of the plugins that are there and not disabled, running or not. */
    Set<String> wanted() {
        return jars.stream()
                .map(PluginJar::id)
                .filter(id -> !disabled.contains(id))
                .collect(Collectors.toSet());
    }

    /** Whether a later update may start a jar that has failed. */
    boolean awaitsStorage() {
        return jars.stream().anyMatch(PluginJar::awaitsStorage);
    }

    /** Stops these jars, so that the next update starts them anew. */
    void drop(Set<Path> paths) {
        for (PluginJar jar : List.copyOf(jars)) {
            if (!paths.contains(jar.source().path())) {
                continue;
            }
            if (jar.isNative() && !jar.hasFailed()) {
                jar.stop(manager, this::publish);
            } else {
                discard(jar);
            }
        }
    }

    private void discard(PluginJar jar) {
        jars.remove(jar);
        jar.stop(manager, this::publish);
        jar.deleteCopy(manager);
    }

    /**
     * Stops each jar that is not the best of its id, and returns those of the best that are not running. The bundled ones
     * come first, so that a dropped-in jar that hangs at its start does not hold them up.
     */
    private List<PluginJar> due() {
        var due = new ArrayList<PluginJar>();
        for (PluginJar jar : jars) {
            if (!chosen(jar.id()).equals(Optional.of(jar))) {
                jar.stop(manager, this::publish);
            } else if (!jar.isRunning()) {
                due.add(jar);
            }
        }
        due.sort(Comparator.comparing(jar -> !jar.source().bundled()));
        return due;
    }

    private Optional<PluginJar> chosen(String id) {
        return jars.stream()
                .filter(jar -> jar.id().equals(id) && !jar.hasFailed() && !disabled.contains(id))
                .findFirst();
    }

    private void publish() {
        publisher.accept(new Plugins(jars.stream()
                .map(jar -> jar.describe(disabled.contains(jar.id()), chosen(jar.id())))
                .toList()));
    }
}
