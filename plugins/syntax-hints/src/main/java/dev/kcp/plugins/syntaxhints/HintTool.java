package dev.kcp.plugins.syntaxhints;

import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code kcp hint} and {@code kcp_hint}. They answer for suppressed commands too, and past the cap. */
record HintTool(ManifestLibrary manifests, HintTracker tracker) {
    record Arguments(
            @Arg(value = "A command, such as 'git log'", positional = true)
            String command) {}

    /** With no manifest of its own, a program may have some for its subcommands. */
    record Answer(@Nullable String key, String hint, List<String> subcommands) {}

    Tool<Arguments> tool() {
        return Tool.of("Gives a shell command's usage, key flags and common errors.", Arguments.class, this::hint)
                .mcp("kcp_hint")
                .cli("hint")
                .readOnly();
    }

    private Reply hint(Arguments asked, Caller caller) {
        Optional<Match> match = manifests.named(asked.command(), caller.folder());
        if (match.isPresent()) {
            // Only a session that a hook has announced is sure to be the asking agent's.
            if (caller.session().transcript() != null) {
                tracker.knows(caller.session(), match.get().key());
            }
            String text = HintFormatter.whole(match.get());
            return new Reply(
                    text,
                    new Answer(
                            match.get().key(),
                            text,
                            match.get().manifest().syntax().subcommands()));
        }
        String program = asked.command().strip().split("\\s+", 2)[0].toLowerCase(Locale.ROOT);
        List<String> subcommands = manifests.keys(caller.folder()).stream()
                .filter(key -> key.startsWith(program + "-"))
                .flatMap(key -> manifests.named(key, caller.folder()).stream())
                .map(found -> found.manifest().subcommand())
                .filter(word -> !word.isEmpty())
                .toList();
        if (subcommands.isEmpty()) {
            throw ViewTools.unknown(asked.command(), manifests, caller);
        }
        String text = "[kcp] " + HintFormatter.plain(program) + " has hints for these subcommands: "
                + String.join(" ", subcommands);
        return new Reply(text, new Answer(null, text, subcommands));
    }
}
