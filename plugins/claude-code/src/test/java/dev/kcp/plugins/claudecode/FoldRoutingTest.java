package dev.kcp.plugins.claudecode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.json.JsonValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The way of a fold through {@link HookRouter} and its tracker. */
class FoldRoutingTest {
    private AgentRig rig;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        rig = new AgentRig(root);
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void onlyTheStubsThatTheClientTookAreReportedAndOnlyOnce() throws Exception {
        assertThat(offer(fold()).replier().reportsFold()).isTrue();

        assertThat(rig.read(taken("b").with("agent_id", "other")).event()).isNull();
        Hook report = rig.read(taken("b", "unknown"));
        assertThat(((Folded) report.event()).stubs())
                .singleElement()
                .returns("stub b", Folded.Stub::text)
                .returns("text b", stub -> stub.result().text());
        assertThat(report.replier()
                        .reply(new Hook.Answer(null, "", "Folded one."))
                        .get("notice")
                        .text())
                .isEqualTo("Folded one.");
        assertThat(rig.read(taken("b")).event()).isNull();

        offer(fold());
        assertThat(rig.read(taken()).event()).isNull();
    }

    @Test
    void theFoldOfACallerThatWillNotReportCountsAtOnce() throws Exception {
        assertThat(offer(fold().without("will_report")).replier().reportsFold()).isFalse();
        assertThat(rig.read(taken("a")).event()).isNull();
    }

    @Test
    void aFoldBeginsNoContextButASummaryDoes() throws Exception {
        offer(fold());
        assertThat(rig.read(compacted()).event()).isNull();
        assertThat(rig.read(compacted()).event()).as("a later one").isInstanceOf(SessionStart.class);

        offer(fold());
        rig.read(rig.event("PreCompact"));
        assertThat(rig.read(compacted()).event()).as("the stubs came too late").isInstanceOf(SessionStart.class);

        rig.reply(fold());
        assertThat(rig.read(compacted()).event()).as("there were none").isInstanceOf(SessionStart.class);
    }

    @Test
    void aSessionThatIsOffIsNotFolded() throws Exception {
        JsonValue now = rig.event("ModCommand").with("args", "fold").with("can_fold", true);
        assertThat(rig.reply(now.with("can_fold", false)).has("fold")).isFalse();
        assertThat(rig.reply(now).get("fold").isTrue()).isTrue();
        assertThat(rig.read(fold()).event()).isInstanceOf(Fold.class);

        rig.read(rig.event("ModCommand").with("args", "off"));
        assertThat(rig.reply(now).has("fold")).isFalse();
        assertThat(rig.read(rig.event("FoldCheck")).event()).isNull();
        assertThat(rig.read(fold()).event()).isNull();
    }

    @Test
    void theCacheOfAResumedSessionIsWarmUnlessItsStartSaysOtherwise() throws Exception {
        JsonValue check = rig.event("FoldCheck");
        JsonValue resume = rig.event("SessionStart").with("source", "resume");
        assertThat(isWarm(check)).isTrue();

        rig.read(resume.with("prompt_cache_likely_expired", false).with("seconds_since_last_response", 60));
        assertThat(isWarm(check)).isTrue();
        rig.read(resume.with("prompt_cache_likely_expired", false).with("seconds_since_last_response", 3_600));
        assertThat(isWarm(check)).isFalse();
        rig.read(resume.with("prompt_cache_likely_expired", true));
        assertThat(isWarm(check)).isFalse();
        assertThat(isWarm(check.with("cache_warm", true)))
                .as("once the mod knows")
                .isTrue();
    }

    @Test
    void aFoldThatWasTakenSaysWhoAskedForIt() throws Exception {
        offer(fold().with("trigger", "manual"));

        assertThat(rig.read(taken("a")).event())
                .isInstanceOfSatisfying(
                        Folded.class, folded -> assertThat(folded.trigger()).isEqualTo(Fold.Trigger.MANUAL));
    }

    private boolean isWarm(JsonValue check) throws Exception {
        return ((FoldCheck) rig.read(check).event()).context().isCacheWarm();
    }

    private JsonValue fold() {
        List<Map<String, String>> results =
                List.of(Map.of("tool_use_id", "a", "text", "text a"), Map.of("tool_use_id", "b", "text", "text b"));
        return rig.event("Fold")
                .with("trigger", "kcp")
                .with("will_report", true)
                .with("messages", List.of(Map.of("role", "user", "toolResults", results)));
    }

    private Hook offer(JsonValue fold) throws Exception {
        Hook hook = rig.read(fold);
        JsonValue reply =
                hook.replier().reply(new Hook.Answer(null, "", "", false, Map.of("a", "stub a", "b", "stub b")));
        assertThat(reply.get("results").get("a").text()).isEqualTo("stub a");
        return hook;
    }

    private JsonValue taken(String... ids) {
        return rig.event("ModFolded").with("tool_use_ids", List.of(ids));
    }

    private JsonValue compacted() {
        return rig.event("SessionStart").with("source", "compact");
    }
}
