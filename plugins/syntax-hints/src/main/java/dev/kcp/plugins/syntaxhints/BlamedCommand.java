package dev.kcp.plugins.syntaxhints;

import dev.kcp.manifests.Command;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The program that a complaint is about, which may be one that the typed command only starts.
 *
 * @param command with only the arguments that are its own
 * @param doubtful whether a program that the line does not name signed the complaint
 */
record BlamedCommand(Command command, boolean doubtful) {
    private static final Pattern SIGNATURE =
            Pattern.compile("(?i)(?!(?:error|fatal|warning|usage):)(?:\\S*/)?([\\w.+-]++): ");
    private static final Pattern HOST = Pattern.compile("java|go|dotnet|node|deno|bun|python3?|ruby|php|perl");
    private static final Pattern GUEST = Pattern.compile(".+\\.(?:jar|java|go|dll|[cm]?[jt]s|py|rb|php|pl)");

    /** Empty if another of the line's commands signed the complaint. */
    static Optional<BlamedCommand> of(String complaint, Command command, List<Command> all) {
        Matcher signature = SIGNATURE.matcher(complaint);
        String signer = signature.lookingAt() ? signature.group(1) : command.program();
        if (signer.equals(command.program())) {
            return Optional.of(new BlamedCommand(withOwnArguments(command), false));
        }
        List<String> words = command.arguments();
        for (int at = 0; at < words.size(); at++) {
            if (words.get(at).equals(signer) || words.get(at).endsWith("/" + signer)) {
                var inner = new Command(
                        signer, words.get(at), words.subList(at + 1, words.size()), command.program(), false);
                return Optional.of(new BlamedCommand(withOwnArguments(inner), false));
            }
        }
        return all.stream().anyMatch(other -> other.program().equals(signer))
                ? Optional.empty()
                : Optional.of(new BlamedCommand(withOwnArguments(command), true));
    }

    /** What follows {@code --}, or the file that an interpreter runs, is handed on. */
    private static Command withOwnArguments(Command command) {
        List<String> words = command.arguments();
        boolean hosts = HOST.matcher(command.program()).matches();
        int end = 0;
        while (end < words.size() && !words.get(end).equals("--") && !(hosts && isRunFile(words, end))) {
            end++;
        }
        return new Command(
                command.program(), command.written(), words.subList(0, end), command.runner(), command.redirected());
    }

    private static boolean isRunFile(List<String> words, int at) {
        String word = words.get(at);
        boolean runs = at == 0 || words.get(at - 1).matches("-jar|run");
        return runs && GUEST.matcher(word.substring(word.lastIndexOf('/') + 1)).matches();
    }
}
