package dev.kcp.runtime.server.author;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.plugin.JarCheck;
import dev.kcp.runtime.plugin.PluginFiles;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.server.maintenance.Maintenance;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes the user's folder of jars, and has the host follow. */
public record PluginFolder(Home home, ConfigFile config, PluginHost host, Maintenance maintenance) {
    private static final long MAX_MB = 500;

    /** One change at a time. A home has one daemon, so a lock in the process is enough. */
    private static final Object CHANGING = new Object();

    /**
     * Checks a jar and makes it {@code ID.jar}, or a zip {@code ID.zip}. The earlier jars of its id stay in the folder until it runs, and the host
     * falls back on them, so that not even a crash leaves the user without a plugin.
     *
     * @return the jar, running or disabled
     * @throws BadInputException if it is no plugin or does not start; the folder is then as it was
     */
    public Plugins.Jar install(Path file) throws IOException {
        refuseUnlessJar(file);
        synchronized (CHANGING) {
            catchUp();
            Path work = home.plugins().resolve(".install");
            PrivateFiles.delete(work);
            try {
                Path draft = PrivateFiles.touch(work.resolve(String.valueOf(file.getFileName())));
                try (var out = new FileOutputStream(draft.toFile())) {
                    Files.copy(file, out);
                    out.getFD().sync();
                }
                return switch (JarCheck.of(draft)) {
                    case JarCheck.Fit(String id) -> swapIn(file, draft, id);
                    case JarCheck.Unfit(String reason) -> throw refusal(file, reason);
                };
            } finally {
                PrivateFiles.delete(work);
            }
        }
    }

    /** Deletes the user's jars with this id. */
    public void remove(String id) throws IOException {
        synchronized (CHANGING) {
            catchUp();
            // The one that runs goes last, so that no older one starts in between.
            for (Path jar : own(id).reversed()) {
                Files.deleteIfExists(jar);
            }
            maintenance.refresh();
        }
    }

    /** Returns what became of the jars. */
    public List<Plugins.Jar> reload(List<Plugins.Jar> jars) {
        Set<Path> paths = jars.stream().map(Plugins.Jar::path).collect(Collectors.toSet());
        synchronized (CHANGING) {
            catchUp();
            host.reload(paths);
            return jars().filter(jar -> paths.contains(jar.path())).toList();
        }
    }

    private Plugins.Jar swapIn(Path file, Path draft, String id) throws IOException {
        Path target = home.plugins().resolve(id + PluginFiles.suffix(file));
        List<Path> earlier = own(id);
        boolean replaces = Files.exists(target, NOFOLLOW_LINKS);
        if (replaces && !earlier.contains(target)) {
            throw refusal(file, target + " is in the way, and is not the plugin " + id + "; rename that file");
        }
        // Of the jars with one id, the host takes the newest that starts.
        Instant newest = earlier.stream()
                .map(jar -> FileStamp.of(jar).modified().plusSeconds(1))
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
        if (newest.isAfter(FileStamp.of(draft).modified())) {
            Files.setLastModifiedTime(draft, FileTime.from(newest));
        }
        Path spare = target.resolveSibling(id + "-0." + UUID.randomUUID() + PluginFiles.suffix(file));
        if (replaces) {
            Files.move(
                    Files.copy(target, draft.resolveSibling("spare"), COPY_ATTRIBUTES, NOFOLLOW_LINKS),
                    spare,
                    ATOMIC_MOVE);
        }
        Files.move(draft, target, ATOMIC_MOVE);
        maintenance.refresh();

        Optional<Plugins.Jar> seen =
                jars().filter(jar -> jar.path().equals(target)).findFirst();
        Optional<Plugins.Jar> accepted =
                seen.filter(jar -> jar.state() == Plugins.State.RUNNING || jar.state() == Plugins.State.DISABLED);
        if (accepted.isPresent() && !Thread.currentThread().isInterrupted()) {
            for (Path jar : Stream.concat(earlier.stream(), Stream.of(spare)).toList()) {
                if (!jar.equals(target)) {
                    Files.deleteIfExists(jar);
                }
            }
            maintenance.refresh();
            return accepted.get();
        }
        if (replaces) {
            Files.move(spare, target, ATOMIC_MOVE);
        } else {
            Files.delete(target);
        }
        maintenance.refresh();
        String reason = seen.filter(jar -> jar.state() == Plugins.State.FAILED)
                .map(Plugins.Jar::reason)
                .orElse("it did not start in time");
        throw refusal(file, reason + (earlier.isEmpty() ? "" : "; the earlier jar is kept" + whyNotRunning(id)));
    }

    private String whyNotRunning(String id) {
        return jars().filter(jar -> jar.id().equals(id))
                .findFirst()
                .filter(jar -> jar.state() == Plugins.State.FAILED)
                .map(jar -> ", but " + jar.reason())
                .orElse("");
    }

    /** While the config cannot be read the host starts and stops nothing, so there would be no telling what became of a jar. */
    private void catchUp() {
        maintenance.refresh();
        if (config.current().syntaxError() != null) {
            throw new BadInputException("no plugin starts or stops until " + home.config() + " is mended");
        }
    }

    private Stream<Plugins.Jar> jars() {
        return host.current().jars().stream();
    }

    private List<Path> own(String id) {
        return jars().filter(jar -> !jar.bundled() && jar.id().equals(id))
                .map(Plugins.Jar::path)
                .toList();
    }

    private static void refuseUnlessJar(Path file) throws IOException {
        if (!Files.exists(file)) {
            throw refusal(file, "there is no such file; 'mvn package' builds a project's jar");
        }
        if (!Files.isRegularFile(file) || !PluginFiles.isPlugin(file.toString())) {
            throw refusal(file, "it is not a jar or a zip; name a file such as target/NAME.jar");
        }
        if (!Files.isReadable(file)) {
            throw refusal(file, "you may not read it");
        }
        if (Files.size(file) > MAX_MB * 1_000_000) {
            throw refusal(file, "it is over " + MAX_MB + " MB");
        }
    }

    private static BadInputException refusal(Path file, String reason) {
        return new BadInputException(file.normalize() + " was not installed: " + reason);
    }
}
