package dev.kcp.runtime.server.terminal;

import dev.kcp.api.tool.View;
import dev.kcp.runtime.base.Invocation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The terminal that a command's standard output goes to.
 *
 * @param userHome what a path shows as {@code ~}
 */
public record Terminal(int columns, boolean hasColour, String userHome) {
    /** What stands in where there is no terminal, but a layout is needed. */
    public static final Terminal PLAIN = new Terminal(80, false, "");

    /** Where the launcher puts the width of standard output, if that is a terminal. */
    public static final String WIDTH_VARIABLE = "KCP_COLUMNS";

    private static final int MIN_COLUMNS = 40;

    /** The looks of text, by their SGR parameters. The sixteen basic colours follow the user's theme. */
    public enum Style {
        HEADING("1"),
        FAINT("2"),
        NAME("36"),
        MATCH("1;33"),
        GOOD("32"),
        WARNING("33"),
        BAD("1;31");

        private final String parameters;

        Style(String parameters) {
            this.parameters = parameters;
        }
    }

    /** Empty if the caller's standard output is no terminal. The launcher has looked. */
    public static Optional<Terminal> of(Invocation caller) {
        return caller.variable(WIDTH_VARIABLE)
                .map(measured -> new Terminal(
                        caller.variable("COLUMNS")
                                .flatMap(Terminal::width)
                                .or(() -> width(measured))
                                .orElse(PLAIN.columns),
                        wantsColour(caller),
                        caller.userHome().toString()));
    }

    /** The same for standard error, which is taken to be as wide as standard output. */
    public static Optional<Terminal> ofErrors(Invocation caller) {
        return caller.hasTerminal()
                ? of(caller).or(() -> Optional.of(new Terminal(PLAIN.columns, wantsColour(caller), "")))
                : Optional.empty();
    }

    /** Whether the terminal knows no escape sequences. */
    public static boolean isDumb(Invocation caller) {
        return caller.variable("TERM").orElse("dumb").equals("dumb");
    }

    private static boolean wantsColour(Invocation caller) {
        return caller.variable("NO_COLOR").isEmpty() && !isDumb(caller);
    }

    private static Optional<Integer> width(String text) {
        return text.matches("[1-9]\\d{0,3}")
                ? Optional.of(Math.max(MIN_COLUMNS, Integer.parseInt(text)))
                : Optional.empty();
    }

    /** The text must be harmless already. */
    public String paint(Style style, String text) {
        return hasColour && !text.isBlank() ? "\033[" + style.parameters + "m" + text + "\033[0m" : text;
    }

    /** Lays out text that was written for a pipe. */
    public String render(String text) {
        return new ProseLayout(this).of(text);
    }

    /** Lays out the views, with a blank line between them. */
    public String render(List<View> views) {
        return views.stream().map(this::render).collect(Collectors.joining("\n\n"));
    }

    private String render(View view) {
        return switch (view) {
            case View.Table table -> new TableLayout(this, table).render();
            case View.Passages found -> new PassageLayout(this, found).render();
            case View.Note note ->
                ControlFilter.clean(note.text())
                        .lines()
                        .flatMap(line -> Lines.wrap(line, columns, 0).stream())
                        .map(line -> paint(Style.FAINT, line))
                        .collect(Collectors.joining("\n"));
            case View.Verbatim verbatim -> ControlFilter.clean(verbatim.text());
        };
    }

    String withTilde(String path) {
        return userHome.length() > 1 && (path + "/").startsWith(userHome + "/")
                ? "~" + path.substring(userHome.length())
                : path;
    }
}
