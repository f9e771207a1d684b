package dev.kcp.architecture;

import java.util.regex.Pattern;

/**
 * A name that belongs to a plugin or to an agent's client.
 *
 * @param meaning such as "a tool of capture"
 */
record Word(String text, String meaning, Pattern pattern) {
    /** A name of several parts is found anywhere. A plain word may be ordinary English, so it counts only alone or in quotes. */
    static Word name(String text, String meaning) {
        String quoted = Pattern.quote(text);
        return new Word(
                text,
                meaning,
                Pattern.compile(
                        text.matches("[A-Z]?[a-z]+")
                                ? "(?:^|\")" + quoted + "(?:$|\")"
                                : "(?<![\\w-])" + quoted + "(?![\\w-])"));
    }

    /** Found where the user is told to run it. */
    static Word command(String words, String meaning) {
        String first = words.split(" ", 2)[0];
        return new Word(first, meaning, Pattern.compile("\\bkcp " + Pattern.quote(first) + "(?![\\w-])"));
    }

    /** Found in any case, and inside other words. */
    static Word brand(String text, String meaning) {
        return new Word(text, meaning, Pattern.compile(Pattern.quote(text), Pattern.CASE_INSENSITIVE));
    }

    /** Found in a string that is the file's name, or has it in a path. */
    static Word file(String names, String meaning) {
        return new Word(names, meaning, Pattern.compile("(?:^|[/ ])(?:" + names + ")(?:$|[/ ])"));
    }

    boolean isIn(Literal literal) {
        return pattern.matcher(literal.text()).find();
    }
}
