package dev.kcp.plugins.knowledgesync;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects the changes that the operating system reports in one source. It is not thread-safe. */
final class FolderWatcher implements AutoCloseable {
    /** Limits the watches, since the user's editors and build tools share the system's quota. */
    private static final int MAX_FOLDERS = 8_000;

    private final NavigableMap<String, WatchKey> keys = new TreeMap<>();
    private @Nullable WatchService service;

    FolderWatcher() {
        try {
            service = FileSystems.getDefault().newWatchService();
            // On macOS the JDK only polls, which would keep an idle daemon at work.
            if (service.getClass().getSimpleName().startsWith("Polling")) {
                close();
            }
        } catch (IOException _) {
            service = null;
        }
    }

    /**
     * Whether all changes are reported. They are not where the system cannot watch, or once it has refused a folder.
     */
    boolean isReliable() {
        return service != null;
    }

    void add(Path folder) {
        WatchKey known = keys.get(folder.toString());
        if (service == null || (known != null && known.isValid())) {
            return;
        }
        try {
            keys.put(folder.toString(), folder.register(service, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE));
            if (keys.size() > MAX_FOLDERS) {
                close();
            }
        } catch (NoSuchFileException | NotDirectoryException | AccessDeniedException _) {
            // The watch of the folder's parent reports when the folder becomes readable.
        } catch (IOException _) {
            close();
        }
    }

    /** The files and folders that changed since the last call. */
    Set<Path> drain() {
        var changed = new HashSet<Path>();
        var signalled = new ArrayList<WatchKey>();
        for (WatchKey key; service != null && (key = service.poll()) != null; ) {
            signalled.add(key);
        }
        for (WatchKey key : signalled) {
            Path folder = (Path) key.watchable();
            for (WatchEvent<?> event : key.pollEvents()) {
                Path path = event.context() instanceof Path name ? folder.resolve(name) : folder;
                changed.add(path);
                if (!event.kind().equals(ENTRY_MODIFY)) {
                    drop(path.toString());
                }
            }
            if (!key.reset()) {
                changed.add(folder);
            }
        }
        return changed;
    }

    /**
     * Cancels the watches of a folder and those below it. A watch moves with its folder but keeps the old name, so the
     * next walk has to set it again.
     */
    private void drop(String folder) {
        for (Map<String, WatchKey> gone :
                List.of(keys.subMap(folder, true, folder, true), keys.subMap(folder + "/", folder + "0"))) {
            gone.values().forEach(WatchKey::cancel);
            gone.clear();
        }
    }

    @Override
    public void close() {
        try (WatchService _ = service) {
            keys.clear();
            service = null;
        } catch (IOException _) {
            // The service is no longer used, so a failure to close it does no harm.
        }
    }
}
