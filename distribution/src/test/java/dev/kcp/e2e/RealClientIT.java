package dev.kcp.e2e;

import static dev.kcp.e2e.Builds.assertCutOnce;
import static dev.kcp.e2e.Steps.bash;
import static dev.kcp.e2e.Steps.call;
import static dev.kcp.e2e.Steps.kcp;
import static dev.kcp.e2e.Steps.read;
import static dev.kcp.e2e.Steps.say;
import static dev.kcp.e2e.Steps.user;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.e2e.Installed.Counts;
import dev.kcp.e2e.Played.Received;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The installed kcp, inside the real Claude Code. */
@Tag("e2e")
class RealClientIT {
    @RegisterExtension
    final Installed installed = new Installed();

    @Test
    void aSuccessfulBuildArrivesShortAndOneCallReturnsTheOriginal() throws Exception {
        Sandbox box = installed.box();
        // A command that is read back twice stays whole, so no other test runs this one.
        Builds.script(box, "release.sh", "cat src/0");
        Played first = installed.claude().play(bash("./release.sh"));
        Received build = first.results().getFirst();
        assertThat(build.isError()).isFalse();
        assertThat(build.text()).hasSizeLessThan(600).contains("BUILD SUCCESS", "5,000 lines");
        assertThat(first.report().get("tools"))
                .as("loaded without a search")
                .map(JsonNode::asText)
                .contains("mcp__plugin_kcp_kcp__kcp_show")
                .noneMatch(name -> name.contains("kcp_hook"));

        String id = Payloads.idIn(build.text());
        Played second = new Claude(box)
                .allow("Bash(kcp show:*)")
                .play(kcp("kcp_show", Map.of("id", id)), bash("kcp show " + id + " --lines 1-900"));
        assertThat(second.report().get("permission_denials")).isEmpty();
        assertThat(second.texts())
                .map(String::strip)
                .containsExactly(Builds.SUCCESS.strip(), Payloads.build(900).strip());
        assertThat(box.kcp("doctor").out()).containsPattern("ok +sessions ");
    }

    @Test
    void aCutReadHasTrueNumbersAndARerunIsShortUntilAskedAgain() throws Exception {
        String log = Payloads.build(400) + Payloads.ERROR + "\n" + Payloads.build(400) + "the end\n";
        Path file = Files.writeString(installed.box().project.resolve("app.log"), log);
        List<String> texts = installed
                .claude()
                .play(
                        read(file),
                        read(file),
                        bash("head -90 app.log"),
                        bash("head -90 app.log"),
                        bash("head -90 app.log"))
                .texts();

        List<String> lines = log.lines().toList();
        List<String> numbered = IntStream.range(0, lines.size())
                .mapToObj(at -> at + 1 + "\t" + lines.get(at))
                .toList();
        assertThat(texts.getFirst()).contains("not shown").hasSizeLessThan(5_000);
        assertThat(texts.getFirst().lines().filter(line -> line.matches("\\d+(\\t|: ).+")))
                .map(line -> line.replaceFirst("^(\\d+): ", "$1\t"))
                .contains("401\t" + Payloads.ERROR, "802\tthe end")
                .isSubsetOf(numbered);
        assertThat(texts.get(1).lines()).containsSequence(numbered);
        assertThat(texts.get(3)).contains("the same as");
        assertThat(texts.get(4)).contains(Payloads.build(90).strip());
    }

    @Test
    void whatACompactionKeepsIsNeitherCutNorCountedAgain() throws Exception {
        Path keeper = Mods.write(installed.box(), "keeper", """
                on("session.compact", ($, e) => ({ messages: e.messages }));""");
        Counts before = installed.counts();
        Played played = installed
                .claude()
                .args("--plugin-dir", keeper.toString())
                .play(
                        bash("./check.sh"),
                        bash("./build.sh 3"),
                        say("Done."),
                        user("/compact"),
                        user("Go on."),
                        bash("echo on"));

        assertCutOnce(played.texts().getFirst());
        assertThat(played.report().get("notices").toString()).contains("compact_boundary");
        assertThat(Payloads.JSON.readTree(played.requests().getLast()).findParents("tool_use_id"))
                .map(result -> result.get("content").asText().strip())
                .isEqualTo(played.texts());
        assertThat(installed.counts().since(before))
                .returns(3L, Counts::results)
                .returns(2L, Counts::cuts);
    }

    @Test
    void rulesFoldersPipesRedirectsAndBackgroundCommandsBehaveAsWithoutKcp() throws Exception {
        try (var bare = new Sandbox()) {
            Builds.writeInto(bare);
            List<Received> without = playUnderRules(bare);
            assertThat(playUnderRules(installed.box())).isEqualTo(without);
            assertThat(without)
                    .as("%s", without)
                    .map(Received::isError)
                    .startsWith(false, true, true, false, false, true, false);
            assertThat(without.get(3).text()).isEqualTo("4999");
            assertThat(without.get(10).text())
                    .as("the background command's file is whole")
                    .isEqualTo("4999");
            assertThat(without.getLast().text()).isEqualTo("ROOT/project/src");
        }
        assertThat(installed.box().project.resolve("out.log")).content().isEqualTo(Builds.FAILURE);
    }

    @Test
    void aHintArrivesOnceAndAUsageErrorGetsTheNearestFlag() throws Exception {
        Played played = installed
                .claude()
                .play(
                        bash("tar --extarct"),
                        bash("tar --help | wc -l"),
                        bash("tar -cf /dev/null src"),
                        kcp("kcp_hint", Map.of("command", "git log")));
        assertThat(played.report().get("permission_denials")).isEmpty();
        assertThat(played.texts().getFirst() + played.context(0))
                .contains("[kcp] tar: ", "Key flags:", "nearest valid flag is --extract");
        assertThat(played.texts().get(2) + played.context(2)).doesNotContain("[kcp]");
        assertThat(played.texts().getLast()).startsWith("[kcp] git log: ");
    }

    @Test
    void aNewSessionIsToldOfTheLastAndFindsItWithoutAsking() throws Exception {
        installed.claude().play(bash("echo the quokka migration needs a checksum"));
        Played next = new Claude(installed.box())
                .play(
                        call("ToolSearch", Map.of("query", "select:mcp__plugin_kcp_kcp__kcp_search")),
                        kcp(
                                "kcp_search",
                                Map.of(
                                        "query",
                                        "what did quokka migrations need?",
                                        "collections",
                                        List.of("sessions"))));
        assertThat(next.report().get("permission_denials")).isEmpty();
        assertThat(next.report().get("hook_events").toString()).contains("last session");
        assertThat(next.texts().getLast()).contains("quokka migration needs a checksum");
    }

    /** Returns the results without what differs from run to run: folders and ids. */
    private static List<Received> playUnderRules(Sandbox box) throws Exception {
        Claude claude = new Claude(box).allow("Edit(./**)").deny("Bash(rm:*)");
        Stream.of("./build.sh", "./background.sh", "cd", "pwd", "ls", "grep", "cksum", "diff", "echo", "git status")
                .forEach(command -> claude.allow("Bash(" + command + ":*)"));
        return claude
                .play(
                        bash("ls build.sh"),
                        bash("rm build.sh"),
                        bash("git commit -m x"),
                        bash("./build.sh 0 | grep -c compiling"),
                        bash("./build.sh 3 | grep 'unit 850$'"),
                        bash("./build.sh 3 > out.log"),
                        bash("cksum out.log"),
                        bash("diff src/a src/b && echo same"),
                        bash("diff src/a src/none && echo same"),
                        call("Bash", Map.of("command", "./build.sh 5", "run_in_background", true)),
                        bash("./background.sh"),
                        bash("cd src"),
                        bash("pwd"))
                .results()
                .stream()
                .map(result -> new Received(
                        result.text().replace(box.root.toString(), "ROOT").replaceAll("ID: \\w+|\\S+\\.output", "TASK"),
                        result.isError()))
                .toList();
    }
}
