package dev.kcp.plugins.example;

import dev.kcp.api.search.IndexStore;
import dev.kcp.testkit.IndexStoreContract;

class MemoryStoreTest extends IndexStoreContract {
    private final IndexStore store = new MemoryStore();

    @Override
    protected IndexStore store() {
        return store;
    }
}
