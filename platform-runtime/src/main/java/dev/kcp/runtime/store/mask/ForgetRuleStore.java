package dev.kcp.runtime.store.mask;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores the forget rules in the archive. Every write is checked against them, so that nothing comes back. A JSON file
 * holds a second copy, for when the archive is lost or an older one is restored.
 */
public final class ForgetRuleStore {
    private final Sqlite database;
    private final Path copy;
    private final AtomicReference<@Nullable ForgetRules> loaded = new AtomicReference<>();

    public ForgetRuleStore(Sqlite database, Path copy) {
        this.database = database;
        this.copy = copy;
    }

    /** All rules. While the archive cannot be read they come from the copy, since other files are still written. */
    public ForgetRules rules() {
        ForgetRules rules = loaded.get();
        try {
            if (rules == null) {
                loaded.compareAndSet(null, new ForgetRules(all()));
                return requireNonNull(loaded.get());
            }
            return rules;
        } catch (StorageException _) {
            return new ForgetRules(copied());
        }
    }

    /** All rules, from memory or from the copy. */
    public ForgetRules withoutArchive() {
        ForgetRules rules = loaded.get();
        return rules != null ? rules : new ForgetRules(copied());
    }

    /** Makes rules hold from now on. They are pending until {@link #settle} says that the old copies are gone. */
    public synchronized void add(List<ForgetRule> rules) throws IOException {
        database.write(transaction -> rules.forEach(rule -> transaction.update(
                "INSERT INTO forgotten VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT DO UPDATE SET time = max(time, excluded.time), pending = 1",
                new RawArgument(rule.kind().name()),
                new RawArgument(rule.digest()),
                rule.length(),
                rule.probe(),
                rule.time())));
        List<ForgetRule> all = all();
        loaded.set(new ForgetRules(all));
        PrivateFiles.replace(copy, Mappers.write(all));
    }

    /** Adds the rules that only the copy has. */
    public synchronized void reinstate() throws IOException {
        Set<ForgetRule> held = Set.copyOf(read(false));
        List<ForgetRule> lost =
                all().stream().filter(rule -> !held.contains(rule)).toList();
        if (!lost.isEmpty() || !held.isEmpty()) {
            add(lost);
        }
    }

    public List<ForgetRule> pending() {
        return read(true);
    }

    public void settle() {
        database.update("UPDATE forgotten SET pending = 0");
    }

    /** Merges the rules of the archive and of the copy. Where both cover the same thing, the later rule wins. */
    private List<ForgetRule> all() {
        return List.copyOf(Stream.concat(read(false).stream(), copied().stream())
                .collect(Collectors.toMap(
                        rule -> List.of(rule.kind(), rule.digest()),
                        rule -> rule,
                        BinaryOperator.maxBy(Comparator.comparingLong(ForgetRule::time)),
                        LinkedHashMap::new))
                .values());
    }

    private List<ForgetRule> copied() {
        return Mappers.readIfValid(copy, ForgetRule[].class).map(List::of).orElse(List.of());
    }

    private List<ForgetRule> read(boolean onlyPending) {
        return database.select(
                "SELECT * FROM forgotten WHERE pending >= ?",
                row -> new ForgetRule(
                        ForgetRule.Kind.valueOf(row.text("kind")),
                        row.text("digest"),
                        (int) row.number("length"),
                        (int) row.number("probe"),
                        row.number("time"),
                        ""),
                onlyPending);
    }
}
