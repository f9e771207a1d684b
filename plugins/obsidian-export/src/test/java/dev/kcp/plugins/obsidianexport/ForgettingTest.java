package dev.kcp.plugins.obsidianexport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForgettingTest {
    private static String scrub(String text) {
        return text.replace("pa$$\n#word", "[forgotten]\n")
                .replace("a[1]", "[forgotten]")
                .replace("Source", "[forgotten]");
    }

    @Test
    void textIsFoundBehindEscapesAndAcrossLinesAndTheLayoutStays() {
        var body = new ArrayList<>(
                List.of("## Sources", "Source: outputs, 2026-03-01, `/a[1]`, `kcp show o1 --lines 1-2`"));
        body.addAll(Markdown.prose("Use pa$$\n#word for <b> and a[1]\n```\nx = a[1]\n```"));

        assertThat(BodyScrubber.scrub(body, ForgettingTest::scrub))
                .containsExactly(
                        "## Sources",
                        "Source: outputs, 2026-03-01, `/[forgotten]`, `kcp show o1 --lines 1-2`",
                        "Use \\[forgotten]",
                        " for \\<b> and \\[forgotten]",
                        "```",
                        "x = [forgotten]",
                        "```");
    }

    @Test
    void anExcerptGoesWithItsQueryAndTheOthersStay() {
        List<String> body = """

                ## Promoted Content

                Query: narwhal

                ### offer

                ```
                ### narwhal
                ```

                Source: outputs, 2026-03-01, `/deal`, `kcp show o1 --lines 1-1`
                Origin: 2026-03-01T10:00:00Z, session `s1`, in `/deal`

                ### log

                ocelot

                Source: outputs, 2026-03-01, `/shop`, `kcp show o2 --lines 1-1`
                """.lines().toList();

        assertThat(String.join(
                        "\n",
                        PromotedNote.without(
                                body, citation -> citation.session().equals("s1"))))
                .contains("Query: \\[forgotten]", "ocelot")
                .doesNotContain("narwhal", "offer", "/deal");
        assertThat(PromotedNote.without(body, citation -> citation.folder().startsWith("/")))
                .isEmpty();
    }

    @Test
    void onlyTheUsersChangesMakeANoteEdited() {
        NoteText first = NoteMerge.update(NoteText.parse(""), draft("work"));
        String text = NoteMerge.update(first, draft("later")).text();

        assertThat(NoteText.parse(text.replace("\"", "").replace("\n", "\r\n")).isEdited())
                .isFalse();
        assertThat(List.of(
                        text + "Mine\n",
                        text.replace("ocelot", "margay"),
                        text.replace("ocelot\n", ""),
                        text.replace("  - work", "  - mine"),
                        text.replaceFirst("<!--.*", "")))
                .allMatch(edited -> NoteText.parse(edited).isEdited());
    }

    @Test
    void aNoteIsReadByItsByteOrderMarkAndOneInAnotherEncodingIsRefused(@TempDir Path vault) throws Exception {
        String text = NoteMerge.update(NoteText.parse(""), draft("work")).text() + "Günther\n";
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            Path file = Files.writeString(vault.resolve(charset + ".md"), "\uFEFF" + text, charset);
            assertThat(NoteFile.page(file)).isEqualTo(NoteText.parse(text));
        }
        Path latin = Files.writeString(vault.resolve("latin.md"), text, StandardCharsets.ISO_8859_1);

        assertThat(new NoteInventory(vault).all()).hasSize(4);
        assertThatThrownBy(() -> NoteFile.page(latin)).isInstanceOf(CharacterCodingException.class);
    }

    private static NoteText draft(String tag) {
        var draft = new NoteBuilder("session/1", "shop");
        draft.tags(List.of(tag));
        draft.paragraph("ocelot");
        return draft.page();
    }
}
