package dev.kcp.plugins.knowledgesync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Reply;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LinksToolTest extends Fixture {
    @BeforeEach
    void addLinkedNotes() throws IOException {
        write("x/Start.md", "ocelot [[twin]] [[Cat#Paws]] [[Nowhere]]\n[up](../y/Twin.md)");
        write("x/Twin.md", "[[Second]]");
        write("y/Twin.md", "#far");
        write("Feline.md", "---\naliases: Cat\n---\n");
        write("Second.md", "[[Third]] [[Start]]");
        write("Third.md", "[[Fourth]]");
        add();
    }

    @Test
    void aLinkMeansAPathTheNearestNameOrAnAlias() {
        assertThat(links("Start", "", "forward", 1, ""))
                .containsExactly("x/Twin.md", "Feline.md", "Nowhere", "y/Twin.md");
    }

    @Test
    void linksAreFollowedInBothDirectionsToADepth() {
        assertThat(links("", "ocelot", "forward", 3, ""))
                .endsWith("Second.md", "Third.md")
                .hasSize(6);
        assertThat(links(vault + "/Third.md", "", "backward", 3, ""))
                .containsExactly("Second.md", "x/Twin.md", "x/Start.md");
    }

    @Test
    void linksCanBeFilteredOrOnlyCounted() {
        assertThat(links("Start", "", "both", 1, "tag:far")).containsExactly("y/Twin.md");
        assertThat(kcp.call("knowledge links", new LinksTool.Arguments("cat", null, null, "both", 1, 20, null, true))
                        .text())
                .endsWith("Feline.md: 0 links, 1 backlink");
    }

    @Test
    void aNoteThatIsOnlyLinkedToIsNoStart() {
        assertThatThrownBy(() -> links("Nowhere", "", "both", 1, ""))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no indexed note");
    }

    private List<String> links(String note, String query, String direction, int depth, String filter) {
        Reply reply = kcp.call(
                "knowledge links", new LinksTool.Arguments(note, query, null, direction, depth, 20, filter, false));
        return ((LinksTool.Links) reply.data())
                .links().stream().map(LinksTool.Linked::file).toList();
    }
}
