package dev.kcp.runtime.plugin;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Empty modules with the names of a plugin's libraries. {@link IsolatedLoader} says why. */
record StandInModules(Map<String, ModuleReference> modules) implements ModuleFinder {
    static ModuleFinder of(List<Libraries.Library> libraries, ApiOnlyLoader api) {
        return new StandInModules(libraries.stream()
                .map(Libraries.Library::module)
                .distinct()
                .filter(name -> !name.isEmpty() && !api.shares(name))
                .collect(Collectors.toMap(name -> name, StandInModules::empty)));
    }

    @Override
    public Optional<ModuleReference> find(String name) {
        return Optional.ofNullable(modules.get(name));
    }

    @Override
    public Set<ModuleReference> findAll() {
        return Set.copyOf(modules.values());
    }

    private static ModuleReference empty(String name) {
        return new ModuleReference(ModuleDescriptor.newModule(name).build(), null) {
            @Override
            public ModuleReader open() {
                return new ModuleReader() {
                    @Override
                    public Optional<URI> find(String resource) {
                        return Optional.empty();
                    }

                    @Override
                    public Stream<String> list() {
                        return Stream.empty();
                    }

                    @Override
                    public void close() {}
                };
            }
        };
    }
}
