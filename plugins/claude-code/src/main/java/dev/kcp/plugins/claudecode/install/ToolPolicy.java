package dev.kcp.plugins.claudecode.install;

import dev.kcp.api.install.Finding;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.claudecode.client.ToolNames;
import dev.kcp.plugins.claudecode.permission.ClientSettings;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The permission rules that keep the model from kcp's tools that only read. To deny one that runs or fetches is the user's choice.
 *
 * @param sources the strongest first
 */
record ToolPolicy(List<ClientSettings.Source> sources, List<String> readOnlyTools) {
    private static final String SHOW = "kcp_show";
    private static final String ONLY_MANAGED = "allowManagedPermissionRulesOnly";

    /** A rule that names the server covers all its tools. */
    private static final String SERVER_RULE = ToolNames.KCP_PREFIX.replaceFirst("__$", "");

    List<Finding> findings() {
        List<Switch> onlyManaged = sources.stream()
                .filter(source -> Switch.isManaged(source)
                        && source.settings().get(ONLY_MANAGED).isTrue())
                .limit(1)
                .map(source -> new Switch(
                        ONLY_MANAGED,
                        source.name(),
                        "add " + ToolNames.KCP_PREFIX + SHOW + " to permissions.allow there"))
                .toList();
        List<ClientSettings.Source> inForce = sources.stream()
                .filter(source -> onlyManaged.isEmpty() || Switch.isManaged(source))
                .toList();
        boolean approved =
                inForce.stream().flatMap(source -> rules(source, "allow")).anyMatch(rule -> covers(rule, SHOW));
        Stream<Finding> unapproved = onlyManaged.stream()
                .filter(_ -> !approved)
                .map(found -> Finding.warning(
                        ClientCheck.CHECK,
                        found + " sets your rules aside, so reading back what was cut will ask",
                        found.remedy()));
        Stream<Finding> restricted = inForce.stream()
                .flatMap(source -> Stream.of("deny", "ask")
                        .flatMap(list -> rules(source, list).flatMap(rule -> about(source, list, rule))));
        return Stream.concat(restricted, unapproved).toList();
    }

    private Stream<Finding> about(ClientSettings.Source source, String list, String rule) {
        List<String> tools =
                readOnlyTools.stream().filter(tool -> covers(rule, tool)).toList();
        if (tools.isEmpty()) {
            return Stream.empty();
        }
        var found = new Switch('"' + rule + "\" in permissions." + list, source.name(), "remove or narrow that rule");
        String names = tools.size() == 1 ? tools.getFirst() : Text.number(tools.size()) + " of kcp's tools";
        if (list.equals("ask")) {
            return Stream.of(Finding.warning(
                    ClientCheck.CHECK, found + " makes each call of " + names + " ask", found.remedy()));
        }
        String detail = found + " keeps the model from " + names;
        return Stream.of(
                tools.contains(SHOW)
                        ? Finding.fault(
                                ClientCheck.CHECK, detail + ", so it cannot read back what was cut", found.remedy())
                        : Finding.warning(ClientCheck.CHECK, detail, found.remedy()));
    }

    private static Stream<String> rules(ClientSettings.Source source, String list) {
        return source.settings().get("permissions").get(list).items().stream().map(JsonValue::text);
    }

    private static boolean covers(String rule, String tool) {
        String glob = Stream.of(rule.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
        return rule.equals(SERVER_RULE) || (ToolNames.KCP_PREFIX + tool).matches(glob);
    }
}
