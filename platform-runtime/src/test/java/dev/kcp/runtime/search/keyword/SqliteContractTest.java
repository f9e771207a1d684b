package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.runtime.store.Stores;
import dev.kcp.testkit.IndexStoreContract;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class SqliteContractTest extends IndexStoreContract {
    private final Map<String, Document> documents = new ConcurrentHashMap<>();
    private Stores stores;
    private KeywordIndex index;

    @BeforeEach
    void open(@TempDir Path folder) {
        stores = new Stores(folder, InstantSource.system(), _ -> {});
        index = new KeywordIndex(
                stores.indexFile(), _ -> false, id -> Optional.ofNullable(documents.get(id)), InstantSource.system());
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Override
    protected IndexStore store() {
        return index;
    }

    @Override
    protected void beforePut(Document document) {
        documents.put(document.id(), document);
    }
}
