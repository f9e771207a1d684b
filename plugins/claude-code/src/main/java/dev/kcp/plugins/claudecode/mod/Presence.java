package dev.kcp.plugins.claudecode.mod;

import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Config;
import dev.kcp.api.hook.Session;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.claudecode.hook.HookSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the user sees of kcp inside the client: the line under the prompt, and {@code /kcp}.
 *
 * @param running empty while the plugin has not started, as when the config cannot be read
 */
public record Presence(Config config, Supplier<Optional<PluginContext>> running, SessionMarks marks) {
    private static final String NOT_WORKING = "kcp is not working, so output passes through. Run: kcp doctor";
    private static final String CANNOT_FOLD =
            "Nothing can be folded here: an organisation's settings, or another mod, keep compactions from kcp.";
    private static final Pattern NOTE_OPTION =
            Pattern.compile("--(?:(?:replace|forget|offset)(?:[\\s=]+\\S+)?|list|help)(?:\\s+|$)");
    private static final String HELP = """
            /kcp search WORDS    search past sessions, outputs, pages and notes
            /kcp remember TEXT   keep a note for this project's later sessions; without TEXT, list them
            /kcp fold            replace old results with stubs now
            /kcp keep            never cut the last command again in this project
            /kcp off, /kcp on    switch kcp off or on for this session""";

    /** The line to show; empty for none. */
    public JsonValue status(Session session) {
        boolean shown = config.get(HookSettings.STATUS_LINE);
        return ModReply.OK.with("line", shown ? line(session) : "").with("fault_line", shown ? NOT_WORKING : "");
    }

    /** Either text to show, or the words of a kcp command whose output is to be shown. */
    public JsonValue command(Session session, String typed, boolean canFold) {
        List<String> words = List.of(typed.strip().split("\\s+", 2));
        String rest = words.size() > 1 ? words.getLast() : "";
        return switch (words.getFirst().toLowerCase(Locale.ROOT)) {
            case "", "status", "help" -> text(state(session) + (canFold ? "" : "\n" + CANNOT_FOLD) + "\n\n" + HELP);
            case "off" -> {
                marks.set(session, SessionMarks.Mark.OFF, true);
                yield text("Off for this session: nothing is cut, folded or added. /kcp on switches it on again.");
            }
            case "on" -> {
                marks.set(session, SessionMarks.Mark.OFF, false);
                yield text("On for this session.");
            }
            case "fold" ->
                marks.has(session, SessionMarks.Mark.OFF)
                        ? text("Off for this session, so nothing is folded. /kcp on switches it on again.")
                        : canFold ? text("Folding old results.").with("fold", true) : text(CANNOT_FOLD);
            case "search" ->
                rest.isEmpty()
                        ? text("Say what to look for: /kcp search WORDS")
                        : run("", "search", "--limit", "5", "--", rest);
            case "remember" -> remember(rest);
            case "keep" -> rest.isEmpty() ? run(session.id(), "keep") : run(session.id(), "keep", "--", rest);
            default -> text("There is no /kcp " + Text.oneLine(words.getFirst(), 40) + ".\n\n" + HELP);
        };
    }

    /** Only an option at the start is one. The rest is the note, as it was typed. */
    private static JsonValue remember(String typed) {
        var words = new ArrayList<>(List.of("remember"));
        Matcher option = NOTE_OPTION.matcher(typed);
        boolean hasOption = option.lookingAt();
        if (hasOption) {
            words.addAll(List.of(option.group().strip().split("[\\s=]+", 2)));
        }
        String note = typed.substring(hasOption ? option.end() : 0);
        if (!note.isEmpty()) {
            words.addAll(List.of("--", note));
        }
        return run("", words.toArray(String[]::new));
    }

    private String line(Session session) {
        Optional<PluginContext> context = running.get();
        if (marks.has(session, SessionMarks.Mark.OFF)) {
            return "kcp is off in this session";
        }
        if (context.isEmpty()) {
            return NOT_WORKING;
        }
        Monitor.SessionFigures figures = context.get().monitor().session(session.id());
        return figures.saved() > 0
                ? "kcp saved " + Text.count(figures.saved(), "character") + folds(" with ", figures)
                : "";
    }

    private static String folds(String before, Monitor.SessionFigures figures) {
        return figures.folds() == 0 ? "" : before + Text.count(figures.folds(), "fold");
    }

    private String state(Session session) {
        PluginContext context = running.get().orElse(null);
        if (context == null) {
            return NOT_WORKING;
        }
        if (!context.storage()
                .mayKeep(
                        session.id(),
                        session.folder().toString(),
                        context.clock().instant())) {
            return "This project is excluded, or this session forgotten, so kcp passes everything through and keeps nothing.";
        }
        Monitor.SessionFigures figures = context.monitor().session(session.id());
        String state = marks.has(session, SessionMarks.Mark.OFF) ? "Off for this session." : "On.";
        if (figures.results() + figures.folds() == 0) {
            return state + " No tool result yet in this session.";
        }
        return "%s Cut %s of %s in this session.\n%s %s: %s removed, %s added, %s read back."
                .formatted(
                        state,
                        Text.number(figures.cuts()),
                        Text.count(figures.results(), "result") + folds(" and made ", figures),
                        figures.saved() < 0 ? "Cost" : "Saved",
                        Text.count(Math.abs(figures.saved()), "character"),
                        Text.number(figures.removed()),
                        Text.number(figures.added()),
                        Text.number(figures.readBack()));
    }

    private static JsonValue text(String text) {
        return ModReply.OK.with("text", text);
    }

    /** Without a session, the command answers as it does a person. */
    private static JsonValue run(String sessionId, String... words) {
        return ModReply.OK
                .with("run", List.of(words))
                .with("env", Map.of("CLAUDE_CODE_SESSION_ID", sessionId, "CLAUDECODE", ""));
    }
}
