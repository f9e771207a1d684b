package dev.kcp.plugins.knowledgesync;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExportedNoteTest {
    private static final String NOTE = "---\nkcp_id: \"session/1\"\n---\n## User\none \\$\ntwo\n## Assistant\nthree\n";

    @Test
    void aChangedLineIsStillKcpsAndAnAddedOneIsTheUsers() {
        String sums = NOTE.lines().skip(1).map(ExportedNote::checksum).collect(joining());
        String edited = NOTE.replace("two", "mine\ntwo").replace("three", "three, I said");

        ExportedNote note = ExportedNote.parse(edited + "\n<!-- kcp:lines " + sums + " -->\nmine too\n")
                .orElseThrow();

        assertThat(IntStream.range(0, note.lines().size())
                        .filter(at -> !note.isFromKcp(at))
                        .mapToObj(note::plain))
                .containsExactly("mine", "mine too");
        assertThat(note.isWritten(8)).isFalse();
        assertThat(note.plain(4)).isEqualTo("one $");
    }

    @Test
    void withoutItsCommentAnyLineMayBeKcps() {
        ExportedNote note = ExportedNote.parse(NOTE).orElseThrow();

        assertThat(IntStream.range(0, note.lines().size())).allMatch(at -> note.isFromKcp(at) && !note.isWritten(at));
        assertThat(ExportedNote.parse("---\na: b\n---\nkcp_id: x\n")).isEmpty();
    }
}
