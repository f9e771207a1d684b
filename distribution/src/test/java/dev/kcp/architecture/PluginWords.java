package dev.kcp.architecture;

import dev.kcp.api.Plugin;
import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.tool.Tool;
import dev.kcp.testkit.FakeContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words that the runtime must not know. They are taken from the built plugins, so a new one is seen unasked. */
final class PluginWords {
    /** The agents' makers. The agents themselves are named by their plugins. */
    private static final List<String> BRANDS = List.of("anthropic", "openai");

    /** In a plugin that has an agent, a constant of this form is a field, tool, event or variable of the client. */
    private static final Pattern IDENTIFIER =
            Pattern.compile("[a-z]+(_[a-z]+)+|[a-z]+([A-Z][a-z]+)+|([A-Z][a-z]+)+|[A-Z]+(_[A-Z]+)+");

    /** kcp's own names that have this form too. */
    private static final Pattern OWN =
            Pattern.compile("kcp_(show|search)|KCP_\\w+|session_id|agent_id|sessionId|archived_sessions");

    private PluginWords() {}

    static List<Word> of(Path root, List<Part> parts) throws Exception {
        var words = new ArrayList<Word>();
        BRANDS.forEach(brand -> words.add(Word.brand(brand, "an agent's name")));
        for (Part part : parts) {
            for (String provider : part.providers(Plugin.class)) {
                Plugin plugin = Class.forName(provider)
                        .asSubclass(Plugin.class)
                        .getConstructor()
                        .newInstance();
                words.addAll(of(part.artifact(), plugin));
                // The example's toy agent has ordinary words for its name and its fields.
                if (hasAgents(plugin) && !part.artifact().equals("example")) {
                    words.addAll(ofAgent(part.artifact(), Literal.in(Part.classesOf(root.resolve(part.folder())))));
                }
            }
        }
        return words;
    }

    static List<Word> of(String id, Plugin plugin) {
        var words = new ArrayList<>(List.of(Word.name(id, "the id of a plugin")));
        try (var context = new FakeContext()) {
            context.start(plugin);
            for (Tool<?> tool : plugin.tools()) {
                Stream.concat(tool.mcpName().stream(), tool.aliasName().stream())
                        .forEach(name -> words.add(Word.name(name, "a tool of " + id)));
                tool.command().ifPresent(command -> words.add(Word.command(command, "a command of " + id)));
            }
            plugin.settings().forEach(setting -> words.add(Word.name(setting.key(), "a setting of " + id)));
        }
        plugin.variables().forEach(name -> words.add(Word.name(name, "a variable of " + id)));
        for (OwnedFile file : plugin.files()) {
            words.add(
                    file.folder().isEmpty()
                            ? Word.file(file.names(), "a file of " + id)
                            : Word.name(file.folder(), "a folder of " + id));
        }
        plugin.installers().stream()
                .flatMap(installer -> installer.flags().stream())
                .forEach(flag -> words.add(Word.name(flag.name(), "a flag of " + id)));
        return words;
    }

    private static boolean hasAgents(Plugin plugin) throws NoSuchMethodException {
        return !plugin.getClass().getMethod("agents", AgentContext.class).isDefault();
    }

    private static List<Word> ofAgent(String id, List<Literal> literals) {
        return Stream.concat(
                        Stream.of(Word.brand(id.split("-", 2)[0], "an agent's name")),
                        literals.stream()
                                .filter(Literal::isInClass)
                                .map(Literal::text)
                                .filter(name -> IDENTIFIER.matcher(name).matches() && !isOwn(name))
                                .distinct()
                                .map(name -> Word.name(name, "a name that " + id + " reads or writes")))
                .toList();
    }

    /** The API's events are named as Claude Code's are. */
    private static boolean isOwn(String name) {
        return OWN.matcher(name).matches() || HookEvent.class.getResource(name + ".class") != null;
    }
}
