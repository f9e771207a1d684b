package dev.kcp.plugins.codex.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TomlTextTest {
    private static final String COMMAND = "/a \"b\"\\}/kcp";
    private static final List<String> PAIRS = List.of("command = " + TomlText.quote(COMMAND), "env = { A = \"b\" }");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\n",
                "\uFEFF",
                "# only a comment",
                "a = 1",
                "a = 1\n\n\n",
                "\uFEFF[t]\r\na = [1, {b = 2}] # c\r\n",
                "a = 1\r\nb = 2\n",
                "[mcp_servers]\n",
                "[mcp_servers.db]\ncommand = 'db'\n",
                "mcp_servers.db.command = 'db'\n[t]\n",
                "mcp_servers = {}\n",
                "mcp_servers = { db = { command = 'db' } }\n[t]\n",
                "\"mcp_servers\"={db={command='db'}}",
                "a = '''\n[mcp_servers.kcp]\n'''\n",
                "# mcp_servers = {\nmcp_servers = { }\n"
            })
    void removingTheServerGivesBackEveryByte(String before) {
        TomlText installed = new TomlText(before).withServer(PAIRS).orElseThrow();

        assertThat(installed.parse().getString("mcp_servers.kcp.command")).isEqualTo(COMMAND);
        assertThat(installed.withoutServer()).contains(new TomlText(before));
    }

    @Test
    void laterEditsStayButNotThoseOfTheServer() {
        String installed =
                new TomlText("a = 1\n").withServer(PAIRS).orElseThrow().text();
        String later = "\n# Mine\n[t]\nb = 2\n";

        assertThat(new TomlText(installed + "tools_off = [\n  ['x'],\n]\n" + later
                                + "\n[mcp_servers.\"kcp\".tools.x]\nc = 3\n")
                        .withoutServer())
                .contains(new TomlText("a = 1\n" + later));
    }
}
