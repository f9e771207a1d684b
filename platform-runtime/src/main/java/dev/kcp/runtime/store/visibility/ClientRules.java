package dev.kcp.runtime.store.visibility;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.project.Projects;
import dev.kcp.api.tool.Permissions;
import dev.kcp.runtime.base.Invocation;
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

    public ClientRules(Invocation caller, Projects projects) {
        var places = new RuleSources(caller, projects);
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
    public Optional<Rule> refusingRead(Path file) {
        List<Path> names = unreadable.isEmpty() ? List.of() : PathRule.namesOf(file);
        return unreadable.stream()
                .filter(rule -> names.stream().anyMatch(rule.getValue()::covers))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    boolean coversAsWritten(Path file) {
        return unreadable.stream().anyMatch(rule -> rule.getValue().covers(file));
    }

    @Override
    public Optional<String> sandbox() {
        return sources.stream()
                .filter(source -> source.settings().at("/sandbox/enabled").isBoolean())
                .filter(source -> source.isCertain()
                        || source.settings().at("/sandbox/enabled").booleanValue())
                .findFirst()
                .filter(source -> source.settings().at("/sandbox/enabled").booleanValue())
                .map(RuleSources.Source::name);
    }

    /** Whoever has every use of a tool asked about is asked about kcp's tools too, so such a rule refuses nothing. */
    private static Stream<Rule> rules(RuleSources.Source source, String tool) {
        return Stream.concat(
                rules(source, "deny", tool),
                rules(source, "ask", tool).filter(rule -> !rule.specifier().isEmpty()));
    }

    private static Stream<Rule> rules(RuleSources.Source source, String list, String tool) {
        return source.settings()
                .path("permissions")
                .path(list)
                .valueStream()
                .map(JsonNode::asText)
                .map(RULE::matcher)
                .filter(rule ->
                        rule.matches() && tool.matches("(?i)" + rule.group(1).replace("*", ".*")))
                .map(rule -> {
                    String specifier =
                            Objects.requireNonNullElse(rule.group(2), "").strip();
                    return new Rule(tool, specifier.equals("*") ? "" : specifier, source.name());
                });
    }

    @Override
    public List<Rule> refusing(ToolCall.Kind kind) {
        return switch (kind) {
            case SHELL -> refusing("Bash");
            case READ -> refusing("Read");
            case SEARCH -> refusing("Grep");
            case EDIT -> refusing("Edit");
            case FETCH -> refusing("WebFetch");
            default -> List.of();
        };
    }
}
