package dev.kcp.plugins.storepostgres.server;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.BadInputException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds a value for the server that a setting names, and makes a new one when the setting changes. */
public final class PerServer<T> implements AutoCloseable {
    private record Instance<T>(Server server, T value) {}

    private final Config config;
    private final Setting<String> setting;
    private final Supplier<String> schema;
    private final Function<Server, T> factory;
    private @Nullable Instance<T> instance;

    public PerServer(Config config, Setting<String> setting, Supplier<String> schema, Function<Server, T> factory) {
        this.config = config;
        this.setting = setting;
        this.schema = schema;
        this.factory = factory;
    }

    /** The value for the server that is named now; empty if none is. This opens no connection. */
    public synchronized Optional<T> current() {
        Address address = Address.parse(config.get(setting)).orElse(null);
        if (instance != null && !instance.server.address().equals(address)) {
            close();
        }
        if (instance == null && address != null) {
            var server = new Server(address, schema.get());
            instance = new Instance<>(server, factory.apply(server));
        }
        return Optional.ofNullable(instance).map(Instance::value);
    }

    public T get() {
        return current()
                .orElseThrow(() -> new BadInputException(
                        "no server is named; run: kcp config set " + setting.key() + " postgres://ROLE@HOST/DATABASE"));
    }

    @Override
    public synchronized void close() {
        if (instance != null) {
            instance.server.close();
            instance = null;
        }
    }
}
