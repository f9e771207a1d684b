package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Projects;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.plugins.claudecode.client.ToolNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Claude Code's rules, from all the places where it looks for them. */
public final class ClientRules implements Permissions {
    private static final Pattern RULE = Pattern.compile("\\s*([\\w*-]+)\\s*(?:\\((.*)\\))?\\s*", Pattern.DOTALL);

    /** The client holds only the paths of {@code Edit} rules against a write. Whoever names a path for the others means the same. */
    private static final List<String> EDITORS = List.of("Edit", "Write", "MultiEdit", "NotebookEdit");

    private final Caller caller;
    private final List<RuleSources.Source> sources;
    private final WorkingFolders working;
    private final List<Path> folders;
    private final PathRules unreadable;

    public ClientRules(Caller caller, Projects projects, JsonValue.Parser json) {
        this.caller = caller;
        var places = new RuleSources(caller, projects, json);
        sources = places.read();
        working = new WorkingFolders(caller, sources);
        folders = Stream.concat(places.folders().stream(), working.added().stream())
                .toList();
        unreadable = pathRules(source -> rules(source, "Read"));
    }

    @Override
    public Optional<Rule> refusing(ToolCall call) {
        return switch (call.kind()) {
            case SHELL ->
                new ShellRules(caller, refusing("Bash"), unreadable, unwritable(), working).refusing(call.subject());
            case READ -> {
                Path file = caller.folder().resolve(call.subject());
                yield refusingRead(file).or(() -> working.blocking(WorkingFolders.BLOCK_READS, file));
            }
            case EDIT -> {
                Path file = caller.folder().resolve(call.subject());
                yield forWholeTool("Edit")
                        .or(() -> forWholeTool(call.tool()))
                        .or(() -> unwritable().reaching(List.of(file)))
                        .or(() -> working.blocking(WorkingFolders.BLOCK_WRITES, file));
            }
            case FETCH ->
                refusing("WebFetch").stream()
                        .filter(rule -> new DomainRule(rule.specifier()).covers(call.subject()))
                        .findFirst();
            case KCP -> new AliasRules(sources).bypassed(call.tool(), call.subject());
            default -> forWholeTool(call.tool());
        };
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
        return unreadable.isEmpty() ? Optional.empty() : unreadable.covering(PathRule.namesOf(file));
    }

    @Override
    public boolean refusesReadAsWritten(Path file) {
        return unreadable.covering(List.of(file)).isPresent();
    }

    @Override
    public Optional<String> sandbox() {
        return sources.stream()
                .filter(source -> sandboxIn(source).raw() instanceof Boolean on
                        && (on || source.scope() != RuleSources.Scope.UNCERTAIN))
                .findFirst()
                .filter(source -> sandboxIn(source).isTrue())
                .map(RuleSources.Source::name);
    }

    private Optional<Rule> forWholeTool(String tool) {
        return refusing(tool).stream()
                .filter(rule -> rule.specifier().isEmpty())
                .findFirst();
    }

    /** A rule for a whole editing tool is not among them, since the client lets its shell write in spite of one. */
    private PathRules unwritable() {
        return pathRules(source -> EDITORS.stream()
                .flatMap(tool -> rules(source, tool))
                .filter(rule -> !rule.specifier().isEmpty()));
    }

    private PathRules pathRules(Function<RuleSources.Source, Stream<Rule>> select) {
        return new PathRules(sources.stream()
                .flatMap(source -> select.apply(source)
                        .map(rule -> Map.entry(
                                rule, new PathRule(rule.specifier(), caller.userHome(), source.root(), folders))))
                .toList());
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

    /** The rules of one list, such as "deny", that name this tool. */
    static Stream<Rule> rules(RuleSources.Source source, String list, String tool) {
        return source.permission(list).items().stream()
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
