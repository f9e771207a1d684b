package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.PluginContext;
import dev.kcp.api.service.Forgetter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;

/** Decides when each vault is cleaned of what was forgotten: during {@code kcp forget}, or else at the next chance. */
final class VaultForgetter implements Forgetter {
    static final String JOB = "clean-vaults";

    /** Cleaning stops before the minute that a forgetter has is over, so that the user is still told what is left. */
    private static final Duration TIMEOUT = Duration.ofSeconds(45);

    private static final Duration RETRY_DELAY = Duration.ofHours(1);

    private final PluginContext context;
    private final VaultTable vaults;
    private final OriginTable origins;
    private final Lock writeLock;
    private final Map<Path, Instant> failedAt = new ConcurrentHashMap<>();

    /** The job waits while this is set, so that {@code kcp forget} does the work and can report it. */
    private volatile boolean forgetting;

    VaultForgetter(PluginContext context, VaultTable vaults, OriginTable origins, Lock writeLock) {
        this.context = context;
        this.vaults = vaults;
        this.origins = origins;
        this.writeLock = writeLock;
    }

    @Override
    public void prepare() throws IOException {
        forgetting = true;
        vaults.unknownConfigured().ifPresent(vaults::remember);
        vaults.markAllDue();
        for (VaultTable.Known vault : vaults.all()) {
            if (vault.isReachable()) {
                var inventory = new NoteInventory(vault.root());
                origins.recordExcerpts(inventory);
                origins.recordSessionParts(inventory);
            }
        }
    }

    @Override
    public Optional<String> finish() throws InterruptedException {
        Instant deadline = context.clock().instant().plus(TIMEOUT);
        try {
            if (vaults.all().isEmpty()) {
                return Optional.empty();
            }
            if (!writeLock.tryLock(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                return Optional.of("notes are being exported; kcp cleans the vaults in the background after that");
            }
            try {
                var lines = new ArrayList<String>();
                for (VaultTable.Known vault : vaults.all()) {
                    lines.addAll(clean(vault, deadline));
                }
                return lines.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lines));
            } finally {
                writeLock.unlock();
            }
        } finally {
            forgetting = false;
            context.wake(JOB);
        }
    }

    /** Cleans the vaults that were out of reach, or whose cleaning was cut short. */
    void catchUp() throws InterruptedException {
        writeLock.lockInterruptibly();
        try {
            vaults.unknownConfigured().filter(Files::isDirectory).ifPresent(vaults::remember);
            Instant retry = context.clock().instant().minus(RETRY_DELAY);
            for (VaultTable.Known vault : vaults.all()) {
                if (!forgetting
                        && failedAt.getOrDefault(vault.root(), Instant.MIN).isBefore(retry)) {
                    cleanIfDue(vault);
                }
            }
        } finally {
            writeLock.unlock();
        }
    }

    /** Remembers a folder that TaskVault writes to, unless it is in a known vault. */
    void remember(Path folder) {
        if (vaults.all().stream().noneMatch(vault -> folder.startsWith(vault.root()))) {
            vaults.remember(folder);
        }
    }

    /** Remembers a vault before anything is written there, and cleans it if that is due. The caller holds the lock. */
    Vault open(Path root) throws IOException, InterruptedException {
        vaults.remember(root);
        Optional<VaultTable.Known> known = vaults.find(root);
        if (known.isPresent() && !forgetting) {
            cleanIfDue(known.get());
        }
        return new Vault(root, new Redactor(context, origins));
    }

    private void cleanIfDue(VaultTable.Known vault) throws InterruptedException {
        if (vault.due() > 0 && vault.isReachable()) {
            clean(vault, Instant.MAX).forEach(line -> context.log().log(System.Logger.Level.INFO, line));
        }
    }

    private List<String> clean(VaultTable.Known vault, Instant deadline) throws InterruptedException {
        if (!vault.isReachable()) {
            return List.of("the vault " + vault.root()
                    + " cannot be reached, so its notes may still hold it; kcp cleans them once it is back");
        }
        try {
            var cleanup = new VaultCleanup(
                    vault.root(),
                    vaults.all().stream()
                            .map(VaultTable.Known::root)
                            .filter(other -> other.startsWith(vault.root()) && !other.equals(vault.root()))
                            .toList(),
                    new Redactor(context, origins),
                    () -> context.clock().instant().isAfter(deadline));
            origins.recordExcerpts(new NoteInventory(vault.root()));
            cleanup.run();
            if (cleanup.hasFailures()) {
                failedAt.put(vault.root(), context.clock().instant());
            } else if (!cleanup.isCutShort()) {
                failedAt.remove(vault.root());
                vaults.markClean(vault);
            }
            return cleanup.report();
        } catch (IOException e) {
            failedAt.put(vault.root(), context.clock().instant());
            return List.of(
                    "the vault " + vault.root() + " was not cleaned: " + NoteFile.cause(e) + "; kcp tries again later");
        }
    }
}
