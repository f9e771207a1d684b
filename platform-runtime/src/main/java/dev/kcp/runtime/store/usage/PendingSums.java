package dev.kcp.runtime.store.usage;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.store.sqlite.Migrations;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/** Sums that wait in memory to be added to a table. */
final class PendingSums<K, V> {
    private final BinaryOperator<V> sum;
    private final String statement;
    private final BiFunction<K, V, List<Object>> arguments;
    private final Map<K, V> waiting = new ConcurrentHashMap<>();

    /** Takes the resource with the statement that adds one row, and how to get its arguments. */
    PendingSums(BinaryOperator<V> sum, String resource, BiFunction<K, V, List<Object>> arguments) {
        this.sum = sum;
        this.statement = Migrations.resource(resource).orElseThrow();
        this.arguments = arguments;
    }

    void add(K key, V value) {
        waiting.merge(key, value, sum);
    }

    /** Those that wait under such keys. */
    List<V> waiting(Predicate<K> wanted) {
        return waiting.entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** If that fails, they wait for the next time. */
    synchronized void writeTo(Sqlite database) {
        var taken = new HashMap<K, V>();
        for (K key : List.copyOf(waiting.keySet())) {
            taken.put(key, requireNonNull(waiting.remove(key)));
        }
        try {
            if (!taken.isEmpty()) {
                database.write(transaction -> taken.forEach((key, value) -> transaction.update(
                        statement, arguments.apply(key, value).toArray())));
            }
        } catch (StorageException e) {
            taken.forEach(this::add);
            throw e;
        }
    }
}
