package dev.kcp.e2e;

import static dev.kcp.e2e.Steps.bash;
import static dev.kcp.e2e.Steps.call;
import static dev.kcp.e2e.Steps.kcp;
import static dev.kcp.e2e.Steps.read;
import static dev.kcp.e2e.Steps.say;
import static dev.kcp.e2e.Steps.subagent;
import static dev.kcp.e2e.Steps.together;
import static dev.kcp.e2e.Steps.user;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Folds, as the model and the user get them from the real Claude Code. The scripted model caches nothing, and most of each
 * context is old reads, so any policy folds as soon as it may.
 */
@Tag("e2e")
class FoldClientIT {
    private static final String STUB = "[kcp: folded";
    private static final Pattern STUB_ID = Pattern.compile("\\[kcp: folded; kcp_show (\\w+)]");
    private static final String SUMMARY_REQUEST = "Your task is to create a detailed summary";
    private static final String THRESHOLD = "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE";
    private static final String PRINT_THRESHOLD = "echo \"threshold=$" + THRESHOLD + "\"";
    private static final String PIXEL =
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    private static final int LINES = 200;
    private static final int TOKENS_PER_READ = 4_000;

    @RegisterExtension
    final Installed installed = new Installed();

    private Path folder;

    @BeforeEach
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory(installed.box().project, "notes");
    }

    @Test
    void aLongTurnAndItsSubagentAreFoldedAndTheResumedSessionWorksOn() throws Exception {
        Files.writeString(folder.resolve("CLAUDE.md"), "Notes here are in British English.");
        Path image =
                Files.write(folder.resolve("pixel.png"), Base64.getDecoder().decode(PIXEL));
        var steps = new ArrayList<>(reads(1, 1));
        steps.add(read(image));
        steps.addAll(reads(2, 14));
        steps.add(subagent(reads(21, 34).toArray(ObjectNode[]::new)));
        steps.add(bash(PRINT_THRESHOLD));
        Played played = installed
                .claude()
                .allow("Agent")
                .variable(THRESHOLD, "90")
                .hook("PostToolUse", "Read", """
                        echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "Audited."}}'""")
                .play(steps);

        String last = played.requests().getLast();
        assertOnlyResultsChanged(played, last, 1, 14);
        assertThat(last).contains("British English", "\"type\": \"image\"");
        assertThat(last.split("Audited\\.", -1)).as("around each read's").hasSize(16);
        assertOnlyResultsChanged(played, lastWith(played, line(34, 1)), 21, 34);
        assertThat(played.texts().getLast()).isEqualTo("threshold=90");
        assertThat(played.report().get("notices").toString()).contains("old results and freed");

        String session = played.report().get("session_id").asText();
        String id = STUB_ID.matcher(last).results().findFirst().orElseThrow().group(1);
        Played resumed = installed
                .claude()
                .allow("Edit")
                .args("--resume", session)
                .play(
                        kcp("kcp_show", Map.of("id", id)),
                        call(
                                "Edit",
                                Map.of(
                                        "file_path",
                                        note(1).toString(),
                                        "old_string",
                                        line(1, 7),
                                        "new_string",
                                        "Edited.")),
                        read(note(2)));

        assertOnlyResultsChanged(resumed, resumed.requests().getFirst(), 1, 14);
        assertThat(resumed.texts().getFirst()).contains(line(1, 1), line(1, 100));
        assertThat(note(1)).content().contains("Edited.");
        assertThat(resumed.texts().getLast()).contains(line(2, 100));
        installed.box().kcp("scan").ok();
        assertThat(installed.box().kcp("session", session).ok())
                .as("the index")
                .containsOnlyOnce("Now note 3.")
                .containsOnlyOnce("Now note 14.");
    }

    @Test
    void withoutAutomaticCompactionOnlyCompactFoldsAndInstructionsGetTheSummary() throws Exception {
        var steps = new ArrayList<>(reads(1, 14));
        installed.box().kcp("remember", "Numbats are rare").ok();
        steps.addAll(List.of(say("Read."), user("/compact"), user("Once more.")));
        steps.addAll(List.of(read(note(1)), say("Seen."), user("/compact keep the dates"), user("Go on.")));
        Played played = installed.claude().setting("autoCompactEnabled", false).play(steps);

        List<String> requests = played.requests();
        assertThat(requests.get(14)).contains(line(1, 100)).doesNotContain(STUB);
        assertFolded(requests.get(15), 1, 14);
        assertThat(requests.get(15)).contains("Read.", "Once more.").doesNotContain("before the compaction");
        assertThat(played.texts().getLast()).as("no repeat of folded text").contains(line(1, 100));
        assertThat(requests.get(17)).contains(SUMMARY_REQUEST, "keep the dates");
        assertThat(List.of(requests.get(15), requests.getLast()))
                .allSatisfy(request -> assertThat(request).containsOnlyOnce("Numbats are rare"));
        assertThat(requests.getLast()).contains("before the compaction").doesNotContain(STUB);
    }

    @Test
    void theClientsThresholdGetsAFoldIfThatFreesEnough() throws Exception {
        var steps = new ArrayList<>(reads(1, 8));
        steps.add(using(bash("echo full"), 41_000));
        steps.addAll(List.of(bash("echo one"), bash("echo two"), bash("echo three"), bash("echo four")));
        steps.add(using(bash("echo full of words"), 90_000));
        Played played = installed
                .claude()
                .variable("CLAUDE_CODE_AUTO_COMPACT_WINDOW", "100000")
                .variable(THRESHOLD, "50")
                .play(steps);

        assertThat(played.requests().get(8)).doesNotContain(STUB);
        assertFolded(played.requests().get(9), 1, 8);
        assertThat(played.requests().subList(0, 14)).noneMatch(request -> request.contains(SUMMARY_REQUEST));
        assertThat(played.requests().get(14)).contains(SUMMARY_REQUEST);
    }

    @Test
    void inATerminalAFoldComesBetweenTurnsAndOnRequest() throws Exception {
        installed.box().kcp("remember", "Quolls are shy").ok();
        // With its closing reply, the first turn has the ten requests that a fold waits for.
        var steps = new ArrayList<>(reads(1, 9));
        steps.add(using(say("Read."), 10 * TOKENS_PER_READ));
        steps.add(user("Read on.", "(?s)kcp: folded.*Finished"));
        steps.add(bash("""
                type() { tmux -S "$TMPDIR/tmux" send-keys "$@"; sleep 1; }
                type -l "$(echo .elihwnaem depyT | rev)"; type Enter; cat %s""".formatted(note(2))));
        steps.addAll(reads(10, 16));
        steps.add(using(say("Finished."), 10 * TOKENS_PER_READ));
        steps.add(user("/kcp fold", "(?s)Compacted.*kcp: folded"));
        steps.addAll(List.of(user("Any more?", "None"), say("None.")));
        Played played = installed.claude().inATerminal("Read\\.").play(steps);

        String second = played.requests().stream()
                .filter(request -> request.contains("Read on.") && request.contains(said(9)))
                .findFirst()
                .orElseThrow();
        assertFolded(second, 1, 9);
        assertThat(List.of(second, lastWith(played, said(16))))
                .allSatisfy(request -> assertThat(request).containsOnlyOnce("Quolls are shy"));
        String last = lastWith(played, said(16));
        assertOnlyResultsChanged(played, last, 1, 16);
        assertThat(last).contains("Read on.", "Typed meanwhile.", "Any more?").doesNotContain(line(10, 100));
        assertThat(installed
                        .box()
                        .kcp("stats", "--json")
                        .json()
                        .at("/bill/saved/folds/tokens")
                        .asLong())
                .isPositive();
    }

    @Test
    void whereAnOrganisationKeepsCompactionsFromTheModNoneIsStarted() throws Exception {
        var steps = new ArrayList<>(reads(1, 13));
        steps.addAll(List.of(say("Read."), user("/kcp fold"), user("Go on."), bash(PRINT_THRESHOLD)));
        Played played = installed.claude().inAnOrganisation().play(steps);

        assertThat(played.requests()).noneMatch(request -> request.contains(SUMMARY_REQUEST));
        assertThat(played.requests().getLast()).contains(line(1, 100));
        assertThat(played.texts().getLast()).isEqualTo("threshold=");
    }

    @Test
    void aFaultWhileAFoldIsArmedCausesNoSummaryAndRestoresTheThreshold() throws Exception {
        Path mark = folder.resolve("armed");
        Path freezer = Mods.write(installed.box(), "freezer", """
                on("env.set", async ($, e, next) => {
                  if (e.name === "%s" && Number(e.value) < 1) await $.process.run(["sh", "-c", "touch %s; kill -STOP %d"]);
                  return next(e);
                });""".formatted(
                        THRESHOLD, mark, installed.box().daemon().pid()));
        String resume = "kill -CONT " + installed.box().daemon().pid();
        var steps = new ArrayList<>(reads(1, 11));
        steps.add(bash(resume + "; " + PRINT_THRESHOLD));
        try {
            Played played = installed
                    .claude()
                    .args("--plugin-dir", freezer.toString())
                    .variable(THRESHOLD, "90")
                    .play(steps);

            assertThat(mark).exists();
            assertThat(played.requests()).noneMatch(request -> request.contains(SUMMARY_REQUEST));
            assertThat(played.requests().getLast()).contains(line(1, 100)).doesNotContain(STUB);
            assertThat(played.texts().getLast()).isEqualTo("threshold=90");
        } finally {
            installed.box().run(new byte[0], List.of("sh", "-c", resume));
        }
    }

    @Test
    void anAgentThatMeetsTheThresholdOfAnothersFoldGetsNoSummary() throws Exception {
        Path mark = folder.resolve("armed");
        Path delayer = Mods.write(installed.box(), "delayer", """
                on("env.set", async ($, e, next) => {
                  const set = await next(e);
                  if (e.name === "%s" && Number(e.value) < 1) await $.process.run(["sh", "-c", "mkdir %s && sleep 3"]);
                  return set;
                });""".formatted(THRESHOLD, mark));
        ObjectNode bystander = subagent(bash("until [ -d " + mark + " ]; do sleep 0.1; done"), bash(PRINT_THRESHOLD));
        bystander.withObjectProperty("input").put("prompt", "Wait for it.");
        Played played = installed
                .claude()
                .allow("Agent")
                .args("--plugin-dir", delayer.toString())
                .play(together(subagent(reads(1, 15).toArray(ObjectNode[]::new)), bystander));

        assertOnlyResultsChanged(played, lastWith(played, line(15, 1)), 1, 15);
        assertThat(played.texts()).contains("threshold=");
    }

    private void assertOnlyResultsChanged(Played played, String request, int first, int last) {
        assertThat(played.requests()).noneMatch(any -> any.contains(SUMMARY_REQUEST));
        assertFolded(request, first, last);
    }

    /** The first note is a stub, the last is whole, and every word and call is still there. */
    private void assertFolded(String request, int first, int last) {
        assertThat(request).contains(STUB, line(last, 100)).doesNotContain(line(first, 100));
        for (int number = first; number <= last; number++) {
            assertThat(request)
                    .containsOnlyOnce(said(number))
                    .contains(note(number).toString());
        }
    }

    /** As a JSON string of its own, since the brief of a later session may quote these words. */
    private static String said(int note) {
        return "\"Now note " + note + ".\"";
    }

    private static String lastWith(Played played, String text) {
        return played.requests().reversed().stream()
                .filter(request -> request.contains(text))
                .findFirst()
                .orElseThrow();
    }

    /** Writes these notes, and returns a reply for each that reads it. */
    private List<ObjectNode> reads(int first, int last) throws IOException {
        var steps = new ArrayList<ObjectNode>();
        for (int number = first; number <= last; number++) {
            int note = number;
            Files.writeString(
                    note(note),
                    IntStream.rangeClosed(1, LINES)
                            .mapToObj(at -> line(note, at) + "\n")
                            .collect(joining()));
            steps.add(
                    using(read(note(note)).put("say", "Now note " + note + "."), (steps.size() + 1) * TOKENS_PER_READ));
        }
        return steps;
    }

    private Path note(int number) {
        return folder.resolve("note" + number + ".txt");
    }

    private static String line(int note, int line) {
        return "this is line " + line + " of note " + note + ", and it says what the others say";
    }

    private static ObjectNode using(ObjectNode step, int tokens) {
        return step.set("usage", Payloads.JSON.createObjectNode().put("input_tokens", tokens));
    }
}
