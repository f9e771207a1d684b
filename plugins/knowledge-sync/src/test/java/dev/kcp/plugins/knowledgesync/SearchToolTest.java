package dev.kcp.plugins.knowledgesync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.tool.BadInputException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SearchToolTest extends Fixture {
    @Test
    void filtersKnowTagsFoldersSourcesAndProperties() throws IOException {
        write(
                "Work/Auth/a.md",
                "---\nAuthor: \"[[Ada Lovelace]]\"\nsource: elsewhere\naliases: [margay]\n---\nocelot #work/auth");
        write("b.md", "---\nyear: 1982\n---\nocelot `#work`");
        add();

        for (String filter : List.of(
                "tag:work",
                "tag:#Work/Auth folder:auth",
                "folder:Work/Auth/",
                "author:\"ada lovelace\"",
                "author:[[Ada Lovelace]]",
                "property.source:elsewhere")) {
            assertThat(found("ocelot", filter)).as(filter).containsExactly("Work/Auth/a.md");
        }
        assertThat(found("", "source:notes year:1982")).containsExactly("b.md");

        add("wikilinks");
        assertThat(search("ocelot", "tag:work", "").text()).contains("No hits");
    }

    @Test
    void anAliasIsAPartOfTheTitle() throws IOException {
        write("a.md", "---\naliases: [margay]\n---\nocelot");
        add();

        assertThat(kcp.search().find(Query.of("margay"))).map(Hit::title).containsExactly("a.md (margay)");
    }

    @Test
    void aMalformedFilterOrAnUnknownSourceIsRefused() {
        add();

        assertThatThrownBy(() -> search("x", "work", ""))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("key:value");
        assertThatThrownBy(() -> search("x", "", "other"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("the labels are notes");
    }

    @Test
    void aPathIsPrintedWithItsSpacesAndWithoutControlCharacters() throws IOException {
        write("a  b\033.md", "ocelot");
        add();

        assertThat(search("ocelot", "", "").text()).startsWith(vault + "/a  b .md:1");
    }
}
