package dev.kcp.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import dev.kcp.api.store.ForeignDatabase;
import dev.kcp.api.store.Storage;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.store.mask.ForgetRules;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import dev.kcp.runtime.store.visibility.CallerVisibility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Implements {@link Storage} for one plugin. All that it writes is masked first. */
public record PluginStorage(String pluginId, Home home, Stores stores, StoragePolicy policy, JsonMapper mapper)
        implements Storage {

    @Override
    public Database database(String name, List<String> migrations) {
        Sqlite archive = stores.archive();
        archive.migrate(pluginId + "/" + name, migrations);
        return new Database() {
            @Override
            public <T> List<T> query(String sql, Function<Row, T> reader, @Nullable Object... arguments) {
                return archive.select(sql, reader::apply, arguments);
            }

            @Override
            public void write(Consumer<Transaction> work) {
                archive.write(work::accept);
            }
        };
    }

    @Override
    public void markNotUserText(String table, String... columns) {
        stores.verbatimColumns().mark(table, List.of(columns));
    }

    @Override
    public void keepsCopiesAt(List<String> places) {
        stores.externalCopies().replace(pluginId, places);
    }

    @Override
    public String keepOriginal(Session session, String title, String text) {
        if (!policy.admits(session)) {
            throw new StorageException(
                    "nothing is kept of this session: it is forgotten, or its project is excluded", null);
        }
        return stores.originals().keep(session, title, text.getBytes(UTF_8));
    }

    @Override
    public Optional<String> original(String id) {
        return stores.originals()
                .document(id)
                .flatMap(found -> stores.originals().read(id).map(all -> found.withText(new String(all, UTF_8))))
                .flatMap(CallerVisibility.current()::of)
                .map(Document::text);
    }

    @Override
    public void appendJsonLines(String fileName, List<? extends Record> records) {
        new LineFiles(home)
                .append(
                        fileName,
                        records.stream().<JsonNode>map(mapper::valueToTree).toList(),
                        stores.masking());
    }

    @Override
    public void appendLog(String fileName, String line) {
        new LineFiles(home).appendLog(fileName, mask(line).replaceAll("\\R", " "));
    }

    @Override
    public void writeShared(String fileName, Consumer<Database.Transaction> work) {
        if (!fileName.matches("\\w[\\w.-]*\\.db")) {
            throw new IllegalArgumentException("a plain file name that ends in .db is needed, not " + fileName);
        }
        Path file = home.root().resolve(fileName);
        if (!Files.isDirectory(home.root())) {
            throw new StorageException(home.root() + " was moved or deleted", null);
        }
        try (var session =
                new SqlSession(PrivateFiles.touch(file), Duration.ofSeconds(3), stores.masking()::argument)) {
            session.script("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON");
            session.transaction(work::accept);
            session.script("PRAGMA wal_checkpoint(TRUNCATE)");
        } catch (IOException e) {
            throw new StorageException("cannot create " + file + ": " + Text.cause(e), e);
        }
    }

    @Override
    public boolean mayKeep(String sessionId, String folder, Instant time) {
        return !sessionId.startsWith(Session.REPLAY) && policy.admits(sessionId, folder, time);
    }

    @Override
    public boolean mayKeep(ToolCall call, String folder, String result) {
        return policy.admits(call, folder, result);
    }

    @Override
    public boolean isForgotten(String sessionId, String folder, Instant time) {
        ForgetRules rules = stores.forgotten().rules();
        return rules.coversSession(sessionId) || rules.coversFolder(folder, time);
    }

    @Override
    public String withoutForgotten(String text) {
        return stores.forgotten().rules().scrub(text);
    }

    @Override
    public List<String> exclusions() {
        return policy.exclusions();
    }

    @Override
    public ForeignDatabase openForeign(Path file) {
        var session = SqlSession.reading(file);
        return new ForeignDatabase() {
            @Override
            public <T> List<T> query(String sql, Function<Database.Row, T> reader, @Nullable Object... arguments) {
                return session.query(sql, reader, arguments);
            }

            @Override
            public void close() {
                session.close();
            }
        };
    }

    @Override
    public String mask(String text) {
        return stores.masking().text(text);
    }
}
