package dev.kcp.runtime.base;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** The installed copies of the program, and the link that names the one in force. */
public record Versions(Home home) {
    /** Says that this process runs from a copy of the program, for as long as the channel is open. */
    public static FileChannel markInUse(App app) throws IOException {
        FileChannel channel = FileChannel.open(useMark(app), StandardOpenOption.READ);
        channel.tryLock(0, Long.MAX_VALUE, true);
        return channel;
    }

    /** The file on which a copy's processes hold a shared lock. Nothing else opens it, which would drop that lock. */
    public static Path useMark(App app) {
        return app.root().resolve("libexec/in-use");
    }

    public Path folder() {
        return home.root().resolve("versions");
    }

    public Path link() {
        return home.root().resolve("current");
    }

    /** Where this build is, or would be, installed. */
    public App placeOf(App app) {
        return new App(folder().resolve(app.version() + "-" + app.buildId()));
    }

    /** The copy in force, if there is one that can be started. */
    public Optional<App> current() {
        try {
            return Files.isSymbolicLink(link())
                    ? Optional.of(new App(home.root().resolve(Files.readSymbolicLink(link()))))
                            .filter(copy -> Files.exists(copy.launcher()))
                    : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Whether this is an installed copy that another has replaced. */
    public boolean isOutdated(App app) {
        // The name is compared, since the home may be reached through a link and the program's path never is.
        Path copy = folder().resolve(String.valueOf(app.root().getFileName()));
        return Files.exists(copy)
                && current().filter(other -> !other.root().equals(copy)).isPresent();
    }
}
