package dev.kcp.plugins.outputfilter;

import static dev.kcp.plugins.outputfilter.Rig.lines;
import static dev.kcp.plugins.outputfilter.Rig.name;
import static dev.kcp.plugins.outputfilter.Rig.records;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Successes at the level {@code safe}. */
class SuccessFilterTest {
    private static final Pattern MARKER = Pattern.compile("\\[kcp: lines? (\\d+)(?:-(\\d+))? not shown.*");

    private final Rig rig = new Rig().alone();

    @ParameterizedTest
    @ValueSource(
            strings = {"./report", "git log", "mvn dependency:tree", "terraform plan", "npx eslint .", "grep -rn x ."})
    void whatTheClientWouldShowWholeStaysWhole(String command) {
        String answer = records(500, n -> "src/%s.c:%d:1: warning: %s is unused\n".formatted(name(n), n, name(n)));
        assertThat(rig.passing(command, answer)).isEqualTo(answer);
    }

    @Test
    void noiseGoesAndALongLineBesideItStaysWhole() {
        String data = "{\"text\": \"" + "word ".repeat(600) + "\"}";
        assertThat(rig.passing("./setup", records(90, n -> "Collecting " + name(n) + "\n") + data))
                .contains("progress lines: 90", data);
        assertThat(rig.passing("make", records(90, n -> "make: Entering directory " + name(n) + "\n") + data))
                .isEqualTo(data + "\n[kcp: 90 lines of make noise not shown]");
    }

    @Test
    void aCounterIsFoldedOnlyWhileItGoesUpByOne() {
        assertThat(rig.passing("./build.sh", lines(5_000, "%d")))
                .isEqualTo("1\n[kcp: lines 2-4997 not shown; they only count up by one]\n4998\n4999\n5000");
        assertThat(rig.passing("./build.sh", lines(900, "unit %4d").replace("unit  450\n", "")))
                .contains("unit  449\nunit  451\n");
        String even = records(900, n -> "unit " + 2 * n + "\n");
        assertThat(rig.passing("./build.sh", even)).isEqualTo(even);
    }

    @Test
    void exactRepeatsGoWhereTheirMarkerIsShorter() {
        assertThat(rig.passing("./wait", "waiting for the lock\n".repeat(200) + "0\n".repeat(9)))
                .isEqualTo(
                        "waiting for the lock\n[kcp: lines 2-200 not shown; same as the line above]" + "\n0".repeat(9));
    }

    @Test
    void commitsGoWholeAndAreNamed() {
        String log = records(
                90,
                n -> "commit %040x\nAuthor: Ann\nDate:   day %d\n\n    Mend %s\n\n    %s\n\n"
                        .formatted(new BigInteger(160, new Random(n)), n, name(n), "Why. ".repeat(70)));
        String shown = cut("git log", log);
        assertThat(shown).startsWith(log.substring(0, 900)).contains(names(90, "Mend %s"));
        assertThat(shown).doesNotContainPattern("not shown.*\n(?!commit )");
    }

    @Test
    void aPlanKeepsWhatItDestroysAndNamesTheRestByWhatHappensToThem() {
        String plan = "Terraform will perform the following actions:\n\n"
                + records(
                        250,
                        n -> "  # db.%s will be %s\n  ~ resource {\n      note = \"%s\"\n    }\n\n"
                                .formatted(name(n), n == 170 ? "destroyed" : "created", "x".repeat(90)))
                + "Plan: 249 to add, 1 to destroy.\n";
        assertThat(cut("terraform plan", plan))
                .contains(
                        "  # db." + name(170) + " will be destroyed\n  ~ resource {", "will be created: ", "Plan: 249")
                .contains(names(250, "db.%s"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void yamlDocumentsAndItemsAreNamedAndTheOddOneIsWhole(boolean documents) {
        String yaml = records(80, n -> {
            String pod = "kind: Pod\nmetadata:\n  name: %s\nspec:\n%sstatus:\n  phase: %s"
                    .formatted(name(n), lines(25, "  option%d: some value"), n == 40 ? "Pending" : "Running");
            return (documents ? "---\n" + pod : "- " + pod.replace("\n", "\n  ")) + "\n";
        });
        assertThat(cut("./render", documents ? yaml : "items:\n" + yaml))
                .contains(names(80, "%s"))
                .contains("name: " + name(40) + "\n", "phase: Pending");
    }

    @Test
    void aTreeKeepsItsShallowestEntries() {
        String tree = "compile\n"
                + records(
                        40,
                        n -> "+--- top:" + name(n) + "\n"
                                + records(40, m -> "|    +--- org.example:" + name(m) + "\n"));
        assertThat(cut("./gradlew dependencies", tree)).startsWith("compile\n").contains(names(40, "top:%s"));
    }

    @Test
    void rowsKeepTheirHeaderTheirEndAndTheOddOnes() {
        String rows = "id|who|state|total\n"
                + records(
                        2_000,
                        n -> "%d|%s|%s|%s\n"
                                .formatted(
                                        n,
                                        name(n),
                                        n == 700 ? "lost" : "paid",
                                        n == 900 ? "-4.5" : n == 1_100 ? "88000" : n % 90 + 10));
        assertThat(cut("sqlite3 a.db q", rows))
                .startsWith("id|who|state|total\n1|")
                .contains("|lost|", "|-4.5\n", "|88000\n", "\n2000|");
    }

    @Test
    void aRowIsShownUnderTheHeaderOfItsOwnTable() {
        String rows = records(1_000, n -> name(n) + "  shop  " + (n == 500 ? "Pending" : "Running") + "\n");
        assertThat(cut("./status", "PODS\n" + rows + "\nJOBS\n" + rows + "\nVOLUMES\n" + rows))
                .containsSubsequence("PODS", "Pending", "JOBS", "Pending", "VOLUMES", "Pending");
    }

    @Test
    void aStackInALongLogStaysWhole() {
        String stack =
                "Traceback (most recent call last):\n  File \"a.py\", line 3\n    go()\nshop.Refused: no stock\n";
        String half = records(1_000, n -> "served the page " + name(n) + "\n");
        assertThat(cut("docker logs web", half + stack + half)).contains(stack);
    }

    @Test
    void theNumbersAndCountsOfAnAbridgedOutputStayTrue() {
        String half = records(1_500, n -> "./src/" + name(n) + "/file.txt\n");
        assertThat(rig.passing("find .", half + "[kcp: lines 1501-900000 not shown]\n" + half))
                .containsPattern("\\[kcp: lines \\d{1,3}-901\\d{3} not shown]")
                .doesNotContain("paths", "records");
    }

    @Test
    void oneHugeLineShowsBothEnds() {
        assertThat(rig.passing("./dump", "first " + "word ".repeat(20_000) + "last"))
                .startsWith("first word")
                .endsWith("word last")
                .hasSizeBetween(4_000, 8_000);
    }

    /** Cuts an output, and checks the size, and that each line and marker stands in its true place. */
    private String cut(String command, String output) {
        String shown = rig.passing(command, output);
        assertThat(shown).hasSizeLessThan(7_900);
        List<String> original = output.lines().toList();
        int next = 0;
        for (String line : shown.lines().toList()) {
            Matcher marker = MARKER.matcher(line);
            if (marker.matches()) {
                int last = Integer.parseInt(marker.group(marker.group(2) == null ? 1 : 2));
                assertThat(Integer.parseInt(marker.group(1))).isEqualTo(next + 1);
                assertThat(String.join("\n", original.subList(next, last))).hasSizeGreaterThanOrEqualTo(line.length());
                next = last;
            } else {
                assertThat(line).isEqualTo(original.get(next++));
            }
        }
        return shown;
    }

    private static List<String> names(int count, String template) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> template.formatted(name(n)))
                .toList();
    }
}
