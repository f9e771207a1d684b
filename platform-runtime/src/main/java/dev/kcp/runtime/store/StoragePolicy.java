package dev.kcp.runtime.store;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.project.Projects;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.base.config.ConfigText;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.store.mask.ForgetRuleStore;
import dev.kcp.runtime.store.mask.ForgetRules;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Decides what may be stored: nothing that was forgotten, and nothing of an excluded project. */
public record StoragePolicy(
        ForgetRuleStore forgotten, Supplier<ConfigText> settings, Projects projects, Path userHome) {
    /** Whether a live session may be stored. Nothing may while the privacy settings cannot be read. */
    public boolean admits(Session session) {
        return isSound() && admits(session.id(), session.folder().toString(), Instant.MAX);
    }

    public boolean admits(String sessionId, String folder, Instant time) {
        ForgetRules rules = forgotten.rules();
        return !isExcluded(folder, (excluded, path) -> excluded.coverFolder(path))
                && !rules.coversSession(sessionId)
                && !rules.coversFolder(folder, time);
    }

    /** Whether a live call may be stored. Its result is read only if some folder is excluded. */
    public boolean admits(Session session, ToolCall call, Stream<String> result) {
        return admits(session)
                && (exclusions().isEmpty()
                        || result.allMatch(
                                piece -> admits(call, session.folder().toString(), piece)));
    }

    boolean admits(ToolCall call, String folder, String result) {
        return !isExcluded(folder, (excluded, path) -> excluded.coverCall(call, path, result));
    }

    List<String> exclusions() {
        return settings.get().get(RuntimeSettings.EXCLUDED);
    }

    private boolean isSound() {
        return settings.get().isSoundAboutPrivacy();
    }

    private boolean isExcluded(String folder, BiPredicate<Exclusions, Path> test) {
        if (!isSound()) {
            throw new StorageException(
                    "nothing is stored while a mistake in config.yaml hides privacy.exclude or privacy.mask_patterns",
                    null);
        }
        List<String> entries = exclusions();
        return !entries.isEmpty()
                && folder.startsWith("/")
                && folder.indexOf('\0') < 0
                && test.test(new Exclusions(entries, projects, userHome), Path.of(folder));
    }
}
