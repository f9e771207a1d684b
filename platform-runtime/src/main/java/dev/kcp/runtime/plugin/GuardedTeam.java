package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.search.Query;
import dev.kcp.api.search.Team;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.search.TeamSearch;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/** A plugin's {@link Team}, held to a time limit. A server that is away is no fault of the plugin. */
record GuardedTeam(Team team, ClassLoader loader, Consumer<String> faults) implements TeamSearch.Remote {
    @Override
    public CompletableFuture<List<Team.Found>> find(Query query) {
        return begin(() -> List.copyOf(team.find(query)));
    }

    @Override
    public CompletableFuture<Optional<String>> read(String id) {
        return begin(() -> requireNonNull(team.read(id)));
    }

    private <T> CompletableFuture<T> begin(Callable<T> code) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return Guard.call(loader, RunningPlugin.TIME_LIMIT, code);
                    } catch (Guard.Failure e) {
                        if (e.getCause() instanceof ExecutionException failed
                                && failed.getCause() instanceof StorageException away) {
                            throw away;
                        }
                        if (!e.timedOut()) {
                            faults.accept("its team search " + e.what());
                        }
                        throw new StorageException("the team search " + e.what(), e);
                    }
                },
                Thread::startVirtualThread);
    }
}
