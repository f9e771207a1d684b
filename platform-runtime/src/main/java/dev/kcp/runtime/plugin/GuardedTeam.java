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

/** A plugin's {@link Team}, behind its {@link Guard}. A server that is away is no fault of the plugin. */
record GuardedTeam(Team team, Guard guard) implements TeamSearch.Remote {
    private static final String PART = "team search";

    @Override
    public CompletableFuture<List<Team.Found>> find(Query query) {
        return begin(() -> List.copyOf(team.find(query)));
    }

    @Override
    public CompletableFuture<Optional<String>> read(String id) {
        return begin(() -> requireNonNull(team.read(id)));
    }

    private <T> CompletableFuture<T> begin(Callable<T> code) {
        return CompletableFuture.supplyAsync(() -> call(code), Thread::startVirtualThread);
    }

    private <T> T call(Callable<T> code) {
        try {
            return guard.call(PART, Guard.TIME_LIMIT, code);
        } catch (Guard.Failure e) {
            if (e.getCause() instanceof StorageException away) {
                throw away;
            }
            if (e.kind() == Guard.Failure.Kind.THREW) {
                guard.fault(PART, e);
            }
            throw new StorageException("the " + PART + " " + e.what(), e);
        }
    }
}
