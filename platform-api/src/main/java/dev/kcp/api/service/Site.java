package dev.kcp.api.service;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Service} of static pages, which the runtime serves below {@code /NAME/} under a policy that allows nothing
 * inline and no other origin. Anyone on the machine can read the files, so they hold no data.
 *
 * <p>A page gets its data from tools whose routes lie below {@code /NAME/}. It posts the ticket of {@link
 * dev.kcp.api.PluginContext#visit} to {@code /NAME/key} as a bearer token, and gets a key that opens those routes alone.
 *
 * @param name of lower-case letters, digits and {@code -}
 * @param files opens a file, or gives null. It is asked, from any thread, for {@code index.html} and for names without
 *     a folder that end in {@code .css}, {@code .js} or {@code .svg}
 * @apiNote Stable.
 * @since 1.0
 */
public record Site(String name, Function<String, @Nullable InputStream> files) {
    /** Refuses a name that could not be asked for. */
    public Site {
        requireNonNull(files, "files");
        if (!name.matches("[a-z][a-z0-9-]*")) {
            throw new IllegalArgumentException("a site's name has lower-case letters, digits and -, unlike " + name);
        }
    }
}
