package dev.kcp.runtime.server.cli;

import dev.kcp.api.tool.Tool;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewords what a tool says to the model for a person at a shell, by putting commands in place of the tools' MCP names. */
record ToolNames(Map<String, String> commandByName) {
    static final ToolNames NONE = new ToolNames(Map.of());

    private static final Pattern NOTE = Pattern.compile("(?m)^\\[kcp: .*");

    /** Only a name with an underscore can be told from a word. In a path or in quotes, it is the user's own. */
    private static final Pattern NAME = Pattern.compile("(?<!\\S)[a-z0-9]++_\\w++(?=[.,;:\\]]?(?:\\s|$))");

    static ToolNames of(List<? extends Tool<?>> tools) {
        var commands = new HashMap<String, String>();
        tools.forEach(tool ->
                tool.mcpName().ifPresent(name -> tool.command().ifPresent(words -> commands.putIfAbsent(name, words))));
        return new ToolNames(commands);
    }

    String reword(String message) {
        return NAME.matcher(message)
                .replaceAll(name -> Matcher.quoteReplacement(
                        commandByName.containsKey(name.group())
                                ? "'kcp " + commandByName.get(name.group()) + "'"
                                : name.group()));
    }

    /** Rewords only the lines that are kcp's notes, since the rest may be stored text. */
    String rewordNotes(String reply) {
        return NOTE.matcher(reply).replaceAll(note -> Matcher.quoteReplacement(reword(note.group())));
    }
}
