package dev.kcp.runtime.store;

import dev.kcp.api.hook.Session;
import dev.kcp.api.project.Project;
import dev.kcp.api.project.Projects;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.config.ConfigText;
import dev.kcp.runtime.config.RuntimeSettings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Decides what may be stored: nothing that was forgotten, and nothing of an excluded project. */
public record Admission(Forgotten forgotten, Supplier<ConfigText> settings, Projects projects, Path userHome) {
    /** For what happens now. While the excluded projects cannot be known, nothing is admitted. */
    public boolean admits(Session session) {
        return isSound() && admits(session.id(), session.folder().toString(), Instant.MAX);
    }

    public boolean admits(String sessionId, String folder, Instant time) {
        if (!isSound()) {
            throw new StorageException("nothing is stored while a mistake in config.yaml hides privacy.exclude", null);
        }
        Rules rules = forgotten.rules();
        return !rules.coversSession(sessionId) && !rules.coversFolder(folder, time) && !isExcluded(folder);
    }

    List<String> exclusions() {
        return settings.get().get(RuntimeSettings.EXCLUDED);
    }

    private boolean isSound() {
        return settings.get().isSoundAboutPrivacy();
    }

    private boolean isExcluded(String folder) {
        List<String> excluded = exclusions();
        if (excluded.isEmpty() || !folder.startsWith("/") || folder.indexOf('\0') >= 0) {
            return false;
        }
        Set<Path> places = projects.of(Path.of(folder)).checkouts();
        return excluded.stream()
                .map(entry -> userHome.resolve(entry.strip()
                                .replaceFirst("^(~|\\$HOME|\\$\\{HOME})(/+|$)", "")
                                .replaceFirst("/\\*{1,2}$", ""))
                        .normalize())
                .anyMatch(top -> {
                    Project project = projects.of(top);
                    // A folder inside a repository stands for itself, and not for the whole.
                    Project reach = project.root().equals(top) ? project : new Project(top, Set.of(top));
                    return reach.contains(folder)
                            || places.stream().anyMatch(place -> reach.contains(place.toString()));
                });
    }
}
