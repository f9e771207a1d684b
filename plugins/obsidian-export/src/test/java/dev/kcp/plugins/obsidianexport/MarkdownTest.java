package dev.kcp.plugins.obsidianexport;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MarkdownTest {
    @Test
    void textMakesNoLinkTagHtmlCommentOrQuery() {
        assertThat(Markdown.prose("![[a]] #b <img src=x> %%c%% `$= run()` \\#d"))
                .containsExactly("!\\[\\[a]] \\#b \\<img src=x> \\%\\%c\\%\\% \\`\\$= run()\\` \\\\\\#d");
    }

    @Test
    void codeAndEmphasisAreKept() {
        assertThat(Markdown.prose("# Plan\n**Run** `a[0] <b>`:\n  ```java\n  x[1]\n  ```\n- done"))
                .containsExactly("#### Plan", "**Run** `a[0] <b>`:", "```java", "x[1]", "```", "- done");
    }

    @Test
    void aBlockIsClosedAndNeverOneThatAPluginRuns() {
        assertThat(Markdown.prose("~~~dataviewjs\n```\nrun()")).containsExactly("````", "```", "run()", "````");
    }
}
