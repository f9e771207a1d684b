package dev.kcp.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Sandbox;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One installed kcp and one project of {@link Builds}, which all tests of a run share. Each test finds the daemon running. */
final class Installed implements BeforeEachCallback {
    /** What {@code kcp stats} counts. */
    record Counts(long results, long cuts, long baseline, long removed) {
        Counts since(Counts before) {
            return new Counts(
                    results - before.results, cuts - before.cuts, baseline - before.baseline, removed - before.removed);
        }
    }

    private Sandbox box;

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        // JUnit closes what is in this store at the end of the run.
        ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.create(Installed.class));
        box = store.get("sandbox", Sandbox.class);
        if (box == null) {
            box = install();
            store.put("sandbox", box);
        }
        box.daemon();
    }

    Sandbox box() {
        return box;
    }

    /** A new session that may run any command. */
    Claude claude() {
        return new Claude(box).allow("Bash");
    }

    Counts counts() throws Exception {
        JsonNode stats = box.kcp("stats", "--json").json();
        return new Counts(
                stats.get("results").asLong(),
                stats.get("cuts").asLong(),
                stats.get("baseline_chars").asLong(),
                stats.get("removed_chars").asLong());
    }

    private static Sandbox install() throws Exception {
        var box = new Sandbox();
        Builds.writeInto(box);
        // Embedding every log would take the processor from the sessions, and a busy machine must not skip a stage.
        box.write("config.yaml", "embeddings:\n  enabled: false\nhooks:\n  stage_deadline_ms: 3000\n");
        box.kcp("install").ok();
        return box;
    }
}
