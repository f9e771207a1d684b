package dev.kcp.runtime.store;

import dev.kcp.api.search.Document;
import dev.kcp.runtime.store.document.ChangeFeed;
import dev.kcp.runtime.store.mask.ForgetRules;
import dev.kcp.runtime.store.original.Replacements;
import dev.kcp.runtime.store.sqlite.SqlSession;
import java.time.Instant;
import java.util.HashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** Takes what some rules cover out of the archive and the originals. */
public record Purge(Stores stores, ForgetRules rules) {
    private static final String COVERED =
            "kcp_session(session_id) <> '' OR time <= CAST(nullif(kcp_folder(project), '') AS INTEGER)";

    /** How many documents and originals the rules reach. */
    public long count() {
        return count(stores.documents().feed(), rules::appearIn)
                + count(
                        stores.originals().everything(),
                        original -> stores.originals().holds(original, rules));
    }

    private long count(ChangeFeed feed, Predicate<Document> holdsText) {
        var count = new AtomicLong(feed.count(
                (session, folder) -> rules.coversSession(session) || rules.coversFolder(folder, Instant.MIN)));
        if (rules.hasText()) {
            feed.forEach(document -> count.addAndGet(holdsText.test(document) ? 1 : 0));
        }
        return count.get();
    }

    public void run() {
        if (rules.hasText()) {
            stores.documents().feed().forEach(document -> {
                if (rules.appearIn(document)) {
                    // Storing it again masks it again. It is read once more, since a scan may have added to it.
                    stores.archive()
                            .write(_ -> stores.documents()
                                    .put(stores.documents().get(document.id()).stream()
                                            .map(this::scrub)
                                            .toList()));
                }
            });
            stores.originals().everything().forEach(original -> {
                if (stores.originals().holds(original, rules)) {
                    stores.originals().scrub(original.id(), rules);
                }
            });
        }
        stores.originalsFile().erase(transaction -> {
            define(transaction);
            transaction.script("DELETE FROM originals WHERE " + COVERED);
            transaction.script("DELETE FROM replacements WHERE " + COVERED);
            Replacements.deleteOrphans(transaction);
            transaction.script("DELETE FROM holders WHERE " + COVERED);
            if (rules.hasText()) {
                transaction.script(
                        "UPDATE originals SET shown = kcp_scrub(shown) WHERE shown <> '' AND shown <> kcp_scrub(shown)");
            }
        });
        stores.archive().erase(transaction -> {
            define(transaction);
            transaction.script("DELETE FROM documents WHERE " + COVERED);
            new TablePurge(transaction, rules, stores.verbatimColumns()).run();
        });
    }

    private Document scrub(Document old) {
        var fields = new HashMap<>(old.fields());
        fields.replaceAll(
                (name, value) -> stores.masking().isNotUserText(old.collection(), name) ? value : rules.scrub(value));
        return new Document(
                old.id(),
                old.collection(),
                rules.scrub(old.title()),
                rules.scrub(old.text()),
                old.time(),
                old.project(),
                fields,
                old.group(),
                old.facets());
    }

    private void define(SqlSession transaction) {
        transaction.define("kcp_session", id -> rules.coversSession(id) ? "yes" : "");
        transaction.define(
                "kcp_folder",
                folder -> rules.forgottenAt(folder).map(String::valueOf).orElse(""));
        transaction.define("kcp_scrub", rules::scrub);
    }
}
