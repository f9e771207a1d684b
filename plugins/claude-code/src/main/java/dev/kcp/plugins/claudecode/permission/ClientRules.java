package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Projects;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.plugins.claudecode.client.ToolNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Claude Code's rules, from all the places where it looks for them. */
public final class ClientRules implements Permissions {
    private static final Pattern RULE = Pattern.compile("\\s*([\\w*-]+)\\s*(?:\\((.*)\\))?\\s*", Pattern.DOTALL);

    private final List<RuleSources.Source> sources;
    private final List<Map.Entry<Rule, PathRule>> unreadable = new ArrayList<>();

    public ClientRules(Caller caller, Projects projects, JsonValue.Parser json) {
        var places = new RuleSources(caller, projects, json);
        sources = places.read();
        for (RuleSources.Source source : sources) {
            rules(source, "Read")
                    .forEach(rule -> unreadable.add(Map.entry(
                            rule, new PathRule(rule.specifier(), caller.userHome(), source.root(), places.folders()))));
        }
    }

    @Override
    public List<Rule> refusing(String tool) {
        return sources.stream().flatMap(source -> rules(source, tool)).toList();
    }

    @Override
    public List<Rule> refusing(ToolCall.Kind kind) {
        return ToolNames.ofKind(kind).map(this::refusing).orElse(List.of());
    }

    @Override
    public Optional<Rule> refusingRead(Path file) {
        List<Path> names = unreadable.isEmpty() ? List.of() : PathRule.namesOf(file);
        return unreadable.stream()
                .filter(rule -> names.stream().anyMatch(rule.getValue()::covers))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    @Override
    public boolean refusesReadAsWritten(Path file) {
        return unreadable.stream().anyMatch(rule -> rule.getValue().covers(file));
    }

    @Override
    public Optional<String> sandbox() {
        return sources.stream()
                .filter(source -> sandboxIn(source).raw() instanceof Boolean on && (on || source.isCertain()))
                .findFirst()
                .filter(source -> sandboxIn(source).isTrue())
                .map(RuleSources.Source::name);
    }

    private static JsonValue sandboxIn(RuleSources.Source source) {
        return source.settings().get("sandbox").get("enabled");
    }

    /** Whoever has every use of a tool asked about is asked about kcp's tools too, so such a rule refuses nothing. */
    private static Stream<Rule> rules(RuleSources.Source source, String tool) {
        return Stream.concat(
                rules(source, "deny", tool),
                rules(source, "ask", tool).filter(rule -> !rule.specifier().isEmpty()));
    }

    private static Stream<Rule> rules(RuleSources.Source source, String list, String tool) {
        return source.settings().get("permissions").get(list).items().stream()
                .map(JsonValue::text)
                .map(RULE::matcher)
                .filter(rule ->
                        rule.matches() && tool.matches("(?i)" + rule.group(1).replace("*", ".*")))
                .map(rule -> {
                    String specifier =
                            Objects.requireNonNullElse(rule.group(2), "").strip();
                    return new Rule(tool, specifier.equals("*") ? "" : specifier, source.name());
                });
    }
}
