package dev.kcp.runtime.server.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.tool.View;
import dev.kcp.api.tool.View.Column;
import dev.kcp.api.tool.View.Kind;
import dev.kcp.runtime.base.Invocation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TerminalTest {
    private static final Terminal NARROW = new Terminal(40, false, "/home/ann");
    private static final String HOSTILE = "a\033[2Jb\033]52;c;eA==\007c\u009bd\033(Be\033Px\033\\f\b";

    private static Optional<Terminal> of(Map<String, String> environment) {
        return Terminal.of(new Invocation(Path.of("/"), environment));
    }

    @Test
    void colourAndWidthFollowTheCaller() {
        assertThat(of(Map.of("TERM", "xterm", "COLUMNS", "90"))).isEmpty();
        assertThat(of(Map.of("KCP_COLUMNS", "120", "TERM", "xterm", "HOME", "/h")))
                .contains(new Terminal(120, true, "/h"));
        assertThat(of(Map.of("KCP_COLUMNS", "0", "TERM", "dumb", "HOME", "/h")))
                .contains(new Terminal(80, false, "/h"));
        assertThat(of(Map.of("KCP_COLUMNS", "120", "COLUMNS", "70", "TERM", "xterm", "NO_COLOR", "1", "HOME", "/h")))
                .contains(new Terminal(70, false, "/h"));
    }

    @Test
    void noViewLetsStoredTextActOnTheTerminal() {
        List<View> views = List.of(
                new View.Table(
                        List.of(new Column("A", Kind.ID), new Column("B", Kind.PROSE)),
                        List.of(List.of(HOSTILE), List.of(HOSTILE, HOSTILE))),
                new View.Passages("", List.of(new View.Passage(HOSTILE, List.of(HOSTILE), HOSTILE, HOSTILE))),
                new View.Note(HOSTILE),
                new View.Verbatim(HOSTILE));

        assertThat(NARROW.render(views).replace("abcdef", "")).matches("[AB \n]*");
        assertThat(NARROW.render(HOSTILE)).isEqualTo("abcdef");
    }

    @Test
    void aSequenceIsRemovedAlsoWhenItSpansWrites() throws IOException {
        var out = new ByteArrayOutputStream();
        var filter = new ControlFilter(out);
        for (byte each : (HOSTILE + "\r\n£ 語\t1%\r2%\033]open\nend").getBytes(UTF_8)) {
            filter.write(each);
        }
        assertThat(out.toString(UTF_8)).isEqualTo("abcdef\n£ 語\t1%\n2%\nend");
    }

    @Test
    void aTableDropsOptionalColumnsAndThenShortensText() {
        var table = new View.Table(
                List.of(
                        new Column("ID", Kind.ID),
                        new Column("BRANCH", Kind.TEXT, true),
                        new Column("TURNS", Kind.NUMBER),
                        new Column("FILE", Kind.PATH),
                        new Column("TITLE", Kind.TEXT)),
                List.of(List.of("a1", "main", "7", "/home/ann/shop/cart.py", "日本語".repeat(9))));

        assertThat(NARROW.render(List.of(table)).lines())
                .containsExactly("ID  TURNS  FILE       TITLE", "a1      7  …/cart.py  日本語日本語日本…");
        assertThat(new Terminal(120, false, "/home/ann").render(List.of(table))).contains("main", " ~/shop/cart.py");
    }

    @Test
    void passagesStandApartWithEachFormOfAWordMarked() {
        var found = new View.Passages(
                "the rates",
                List.of(
                        new View.Passage("a", List.of(), "", "the rate of sampleRate"),
                        new View.Passage("b", List.of(), "", "pirate")));

        assertThat(new Terminal(80, true, "")
                        .render(List.of(found))
                        .replaceAll("\033\\[1;33m(\\w+)", "<$1>")
                        .replaceAll("\033\\[\\d+m", ""))
                .isEqualTo("a\n  the <rate> of sample<Rate>\n\nb\n  pirate");
    }

    @Test
    void aLongLineGoesOnUnderItsColumnAndACommandStaysWhole() {
        assertThat(NARROW.render("ok  hooks  one two three four five six seven eight")
                        .lines())
                .containsExactly("ok  hooks  one two three four five six", "           seven eight");
        String resume = "  Resume  cd /home/ann/a/long/way/down && agent --resume 1234";
        assertThat(NARROW.render(resume)).isEqualTo(resume);
    }

    @Test
    void aCommandWithAPathOrADotStaysWholeAndSoDoesCode() {
        for (String command : List.of("/opt/kcp-1.0/bin/kcp install", "kcp config set filter.min_chars 9")) {
            assertThat(NARROW.render("To mend it, run: " + command).lines())
                    .containsExactly("To mend it, run:", command);
        }
        String code = "```\n    return call(first_argument, \"a  text with spaces\")\n```\n";
        assertThat(NARROW.render(code + "word ".repeat(9))).isEqualTo(code + "word ".repeat(7) + "word\nword");
    }

    @Test
    void figuresInATextKeepTheirColumnsWhereItIsTooWide() {
        String text = """
                What was saved                   tokens sent   of cost
                  Cuts                               865,309      1.8%
                  Cache rewritten after folds                    -1.9%
                That is all.""";

        assertThat(NARROW.render(text)).isEqualTo("""
                What was saved      tokens sent  of cost
                Cuts                    865,309     1.8%
                Cache rewritten                    -1.9%
                after folds
                That is all.""");
        assertThat(Terminal.PLAIN.render(text)).isEqualTo(text);
    }

    @Test
    void aWordThatMustBeBrokenGoesOnUnderItsLabel() {
        assertThat(Lines.fold("Said: " + "語".repeat(5), 12)).containsExactly("Said: 語語語", "      語語");
    }
}
