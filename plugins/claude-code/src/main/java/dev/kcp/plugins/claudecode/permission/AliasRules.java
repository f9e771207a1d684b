package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Permissions.Rule;
import dev.kcp.plugins.claudecode.client.ToolNames;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds what the client would have held against one of kcp's tools, had it not been called by an alias. */
record AliasRules(List<RuleSources.Source> sources) {
    /** A rule or a hook that takes in the alias too does not count, since the client has applied it. */
    Optional<Rule> bypassed(String alias, String name) {
        return ToolNames.KCP_PREFIXES.stream()
                .flatMap(prefix -> sources.stream().flatMap(source -> bypassed(source, prefix + alias, prefix + name)))
                .findFirst();
    }

    private static Stream<Rule> bypassed(RuleSources.Source source, String alias, String name) {
        Stream<Rule> denied = ClientRules.rules(source, "deny", name);
        Stream<Rule> asked = ClientRules.rules(source, "ask", alias).findAny().isPresent()
                ? Stream.empty()
                : ClientRules.rules(source, "ask", name);
        Stream<Rule> hooked = source.settings().get("hooks").get("PreToolUse").items().stream()
                .map(hook -> hook.get("matcher").text())
                .filter(matcher -> matches(matcher, name) && !matches(matcher, alias))
                .map(matcher -> new Rule("the PreToolUse hook for " + Text.oneLine(matcher, 100), "", source.name()));
        return Stream.concat(Stream.concat(denied, asked), hooked);
    }

    /** A matcher is a list of names, or else a pattern that may match anywhere. */
    private static boolean matches(String matcher, String tool) {
        if (matcher.matches("[\\w|, -]+")) {
            return List.of(matcher.split("[|, ]+", -1)).contains(tool);
        }
        try {
            return Pattern.compile(matcher).matcher(tool).find();
        } catch (PatternSyntaxException _) {
            // Such as "*", which takes in both names.
            return false;
        }
    }
}
