package dev.kcp.plugins.storepostgres.server;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.BadInputException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is made for the server that a setting names, and made anew when the setting changes. */
public final class Configured<T> implements AutoCloseable {
    private record Made<T>(Server server, T value) {}

    private final Config config;
    private final Setting<String> setting;
    private final Supplier<String> schema;
    private final Function<Server, T> maker;
    private @Nullable Made<T> made;

    public Configured(Config config, Setting<String> setting, Supplier<String> schema, Function<Server, T> maker) {
        this.config = config;
        this.setting = setting;
        this.schema = schema;
        this.maker = maker;
    }

    /** Empty while the setting is. It connects to nothing. */
    public synchronized Optional<T> now() {
        Address address = Address.parse(config.get(setting)).orElse(null);
        if (made != null && !made.server.address().equals(address)) {
            close();
        }
        if (made == null && address != null) {
            var server = new Server(address, schema.get());
            made = new Made<>(server, maker.apply(server));
        }
        return Optional.ofNullable(made).map(Made::value);
    }

    public T get() {
        return now().orElseThrow(() -> new BadInputException(
                "no server is named; run: kcp config set " + setting.key() + " postgres://ROLE@HOST/DATABASE"));
    }

    @Override
    public synchronized void close() {
        if (made != null) {
            made.server.close();
            made = null;
        }
    }
}
