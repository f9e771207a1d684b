package dev.kcp.plugins.capture;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Treats a blank argument as absent, since models often fill optional arguments with empty text. */
final class OptionalArgument {
    private OptionalArgument() {}

    static Optional<String> of(@Nullable String text) {
        return Optional.ofNullable(text).filter(value -> !value.isBlank());
    }
}
