package dev.kcp.plugins.outputfilter;

import static dev.kcp.plugins.outputfilter.Rig.lines;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DigestsTest {
    private final Rig rig = new Rig().alone();

    @Test
    void aTableKeepsItsUnusualRowsAndCountsTheRest() {
        String row = "web-%-6d 1/1     Running            0          3d";
        String table = "NAME       READY   STATUS             RESTARTS   AGE\n" + lines(200, row)
                + "db-1       0/1     CrashLoopBackOff   7          3d\n" + lines(100, row);
        assertThat(rig.passing("kubectl get pods", table))
                .contains("\nNAME ", "\ndb-1 ", "Running ×300, CrashLoopBackOff", "of 301 rows")
                .contains("with 1 of the 1 that are unhealthy", "web-200")
                .hasSizeLessThan(8_000);
    }

    @Test
    void aListOfProcessesKeepsTheBusyOneAndNamesTheOthers() {
        String table = "USER  PID %CPU %MEM STAT COMMAND\n"
                + lines(300, "root %4d  0.0  0.0 S    /usr/bin/worker --queue a")
                + "dev  9000 97.0  8.0 R    java -jar shop.jar\n" + lines(50, "root %4d  0.0  0.0 I    [kworker/0:1]");
        assertThat(rig.passing("ps aux", table)).contains("java -jar shop.jar", "worker ×", "(kernel threads) ×50");
    }

    @Test
    void pathsAreGroupedByFolderAndAComplaintStays() {
        String paths = lines(90, "./src/main/java/shop/cart/Item%d.java") + "find: './private': Permission denied\n"
                + lines(900, "./node_modules/p%d/index.js") + "./README.md\n";
        assertThat(rig.failing("find . -type f", paths))
                .contains(
                        "991 paths",
                        "\nfind: './private': Permission denied\n",
                        "src/main/java/shop/cart/ (90): Item1.java, Item2.java",
                        "Item90.java",
                        "[kcp: node_modules/ (900)]",
                        "README.md");
    }

    @Test
    void aRecursiveListingAndATreeAreGroupedToo() {
        assertThat(rig.passing("ls -R", lines(30, "./part%d:\n" + lines(60, "a-long-file-name-%d.txt"))))
                .contains("part9/ (60): a-long-file-name-1.txt");
        assertThat(rig.passing(
                        "tree",
                        ".\n"
                                + lines(
                                        19,
                                        "├── part%d\n"
                                                + lines(60, "│   ├── file-%d.txt")
                                                        .stripTrailing())))
                .contains("part9/ (60): file-1.txt");
    }

    @Test
    void eachFileOfALongSearchKeepsItsFirstMatchesAndThePlacesOfTheRest() {
        rig.with("filter.level", "max");
        String results = lines(250, "src/big.py:%d:    total = basket.total()") + "src/small.py:7:total = 0\n";
        assertThat(rig.passing("grep -rn total src", results))
                .contains("src/big.py:1:", "\nsrc/small.py:7:total = 0", "more in src/big.py, the next at lines ");
        assertThat(rig.call(
                        "Grep", Map.of("pattern", "total"), lines(900, "%1$d0-before the match\n%1$d1:total\n--"), 0))
                .contains("900 matching lines", "\n100-before the match\n101:total");
        assertThat(rig.passing("grep -n TODO *.md", lines(400, "%03d-intro.md:3:TODO write it")))
                .contains("400 matching lines in 400 files");
        String log = lines(300, "10:00:07 ERROR request %d was refused");
        assertThat(rig.passing("grep ERROR app.log", log)).isEqualTo(log);
        assertThat(rig.passing("./report | grep total", results)).isEqualTo(results);
    }

    @Test
    void aJsonListThatTheClientWouldCutHasARowForEachItem() {
        String item = "{\"id\": %1$d, \"title\": \"Order %1$d\", \"state\": \"ok\", \"body\": \"" + "Words. ".repeat(60)
                + "\"},";
        String json = "{\"total\": 151, \"items\": [\n" + lines(150, item)
                + "{\"id\": 0, \"title\": \"Last\", \"state\": \"lost\", \"why\": \"no stock\"}], \"next\": \"p2\"}";
        for (String shown :
                List.of(rig.passing("curl shop/orders", json), rig.call("mcp__shop__orders", Map.of(), json, 0))) {
            assertThat(shown)
                    .contains("$.items has 151 items", "$.total = 151, $.next = p2", "each row: title | id | state")
                    .contains("\nOrder 1 | 1 | ok", "\nOrder 75 | 75 | ok", "\nLast | 0 | lost")
                    .doesNotContain("not shown")
                    .hasSizeLessThan(8_000);
        }
        String shorter = "[" + lines(40, item) + "{}]";
        assertThat(rig.passing("curl shop/orders", shorter)).isEqualTo(shorter);
    }

    @Test
    void aHugeJsonListKeepsItsEndsAndItsOddItemAndThePagesOfAnApiAreOneList() {
        String page = "[" + lines(3_000, "{\"id\": %d, \"state\": \"ok\"},");
        assertThat(rig.passing("gh api x", page + "{\"id\": 0, \"state\": \"lost\"}]" + page + "{\"id\": 7}]"))
                .contains("$ has 6002 items", "\n1 | ok", "\n0 | lost\n[kcp: items [3001] to [", "\n3000 | ok")
                .hasSizeLessThan(8_000);
    }

    @Test
    void theTopOfALongListingComesBeforeItsDepths() {
        String paths = lines(4_000, "./a/b/c/deep-file-%d.txt") + lines(200, "./top-%d.txt");
        assertThat(rig.passing("find . -type f", paths)).contains("./ (200): top-1.txt", "top-200.txt]");
    }

    @Test
    void jsonThatIsOneLongTextOrIsBrokenIsNoListOfRecords() {
        for (String text : List.of(
                "{\"page\": \"" + "words ".repeat(3_000) + "\"}",
                "[" + "{\"a\": 1},".repeat(3_000),
                "[".repeat(20_000))) {
            assertThat(rig.call("mcp__docs__get", Map.of(), text, 0)).isEqualTo(text);
        }
    }

    @Test
    void atMaxAWholePageFromWebFetchKeepsItsHeadingsAndTheSectionAskedFor() {
        String page = lines(40, "## Part %d\n\n" + "Some general words. ".repeat(25) + "\n")
                + "## Refunds\n\nA refund takes nine days.\n\n## Last\n\nThe end.\n";
        assertThat(rig.call("WebFetch", Map.of("url", "https://shop.example/help"), page, 0))
                .isEqualTo(page);
        rig.with("filter.level", "max");
        assertThat(rig.call(
                        "WebFetch",
                        Map.of("url", "https://shop.example/help", "prompt", "How long does a refund take?"),
                        page,
                        0))
                .contains("## Part 39", "A refund takes nine days.")
                .hasSizeLessThan(9_000);
    }

    @Test
    void oneLargeFolderShowsNamesAndARankedListItsStart() {
        assertThat(rig.passing("ls /usr/bin", lines(5_000, "tool%d"))).contains("(5000): tool1, tool2", "more]");
        assertThat(rig.passing("ls -t */*.log", lines(300, "logs/a-long-name-%d.log")))
                .startsWith("logs/a-long-name-1.log\n");
    }

    @Test
    void eachRowOfAJsonListHasTheFieldThatTellsItFromTheOthers() {
        String volumes = Rig.records(
                200,
                n -> (n == 1 ? "" : ",") + "{\"Size\":" + n % 3 + ",\"State\":\"" + (n == 90 ? "error" : "in-use")
                        + "\",\"Notes\":\"" + "x".repeat(150) + "\",\"VolumeId\":\"vol-"
                        + Integer.toHexString(1_000_003 * (n + 300)) + "\"}");
        assertThat(new Rig().alone().passing("aws ec2 describe-volumes", "{\"Volumes\":[" + volumes + "]}"))
                .contains("vol-" + Integer.toHexString(1_000_003 * 390) + " | error");
    }
}
