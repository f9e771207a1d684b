package dev.kcp.plugins.obsidianexport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class NoteMergeTest {
    private final String first = export("", "10:00", "one", "two", "three");

    @Test
    void theSameDraftChangesNothing() {
        assertThat(export(first, "10:00", "one", "two", "three")).isEqualTo(first);
    }

    @Test
    void whatTheUserAddedChangedOrDeletedStaysSoThroughLaterExports() {
        String edited = first.replace("\none\n", "\none, I think\n").replace("\n\ntwo\n", "\n") + "Mine at the end\n";

        String merged = export(
                export(edited, "11:00", "one", "two", "three", "four"), "12:00", "one", "two", "three", "four", "five");

        assertThat(NoteText.parse(merged).body())
                .filteredOn(line -> !line.isEmpty())
                .containsExactly("one, I think", "three", "Mine at the end", "four", "five");
        assertThat(merged)
                .contains("ended: \"12:00\"")
                .containsOnlyOnce("ended:")
                .containsOnlyOnce("kcp:lines");
    }

    @Test
    void propertiesThatObsidianSavedAgainAreStillUpdatedAndTheUsersStay() {
        String edited = first.replace("ended: \"10:00\"", "ended: 10:00\nrating: 5")
                .replace("  - kcp/session", "  - kcp/session\n  - mine");

        assertThat(NoteText.parse(export(edited.replace("\n", "\r\n"), "11:00", "one"))
                        .properties())
                .containsSubsequence("ended: \"11:00\"", "rating: 5", "tags:", "  - kcp/session", "  - mine");
        assertThat(export(first.replace("10:00", "never"), "11:00", "one"))
                .contains("never")
                .doesNotContain("11:00");
    }

    @Test
    void aNoteWithoutItsChecksumsIsNotTouched() {
        assertThatThrownBy(() -> export(first.replaceAll("<!--.*", ""), "11:00", "one"))
                .hasMessageContaining("is gone");
    }

    private static String export(String note, String ended, String... paragraphs) {
        var draft = new NoteBuilder("session/a", "shop");
        draft.property("ended", ended);
        draft.tags(List.of("kcp/session"));
        List.of(paragraphs).forEach(draft::paragraph);
        return NoteMerge.update(NoteText.parse(note), draft.page()).text();
    }
}
