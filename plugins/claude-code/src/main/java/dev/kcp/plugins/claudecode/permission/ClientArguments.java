package dev.kcp.plugins.claudecode.permission;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The command line of the client that a caller works for. */
record ClientArguments(List<String> words) {
    /** The launcher sets the first to the parent of {@code kcp mcp}. The client sets the second in its shell. */
    private static final List<String> PROCESS_VARIABLES = List.of("KCP_CLIENT", "CLAUDE_PID");

    /** Empty if no client is running the caller. */
    static ClientArguments of(Caller caller) throws IOException {
        Optional<ProcessHandle> client = PROCESS_VARIABLES.stream()
                .flatMap(name -> caller.variable(name).stream())
                .filter(id -> id.matches("\\d{1,9}"))
                .findFirst()
                .flatMap(id -> ProcessHandle.of(Long.parseLong(id)));
        if (client.isEmpty()) {
            return new ClientArguments(List.of());
        }
        // The JDK gives no arguments if one of them is empty or, on Linux, if they are longer than a page.
        Optional<String[]> arguments = client.get().info().arguments();
        Path listed = Path.of("/proc/" + client.get().pid() + "/cmdline");
        if (Files.isReadable(listed)) {
            return new ClientArguments(List.of(new String(Files.readAllBytes(listed), UTF_8).split("\0", -1)));
        }
        return arguments.isPresent()
                ? new ClientArguments(List.of(arguments.get()))
                : listedByPs(client.get().pid());
    }

    /** {@code ps} joins the arguments with spaces, so a value may arrive as several words. */
    static ClientArguments listedByPs(long pid) throws IOException {
        String line = SystemProgram.output("ps", "-ww", "-o", "args=", "-p", String.valueOf(pid))
                .orElse("");
        return new ClientArguments(
                List.of(line.strip().replaceAll("(?<= )(--[\\w-]+)=", "$1 ").split(" ", -1)));
    }

    boolean has(String flag) {
        return !following(flag).isEmpty();
    }

    /** For each use of a flag, the one value after its {@code =}, or else all the words after it. */
    List<List<String>> following(String flag) {
        var uses = new ArrayList<List<String>>();
        for (int at = 0; at < words.size(); at++) {
            if (words.get(at).equals(flag)) {
                uses.add(words.subList(at + 1, words.size()));
            } else if (words.get(at).startsWith(flag + "=")) {
                uses.add(List.of(words.get(at).substring(flag.length() + 1)));
            }
        }
        return uses;
    }

    /** The values of all uses of a flag that takes several. They end at the next flag that stands in no rule's brackets. */
    List<String> values(String flag) {
        var values = new ArrayList<String>();
        for (List<String> use : following(flag)) {
            boolean inBrackets = false;
            for (String word : use) {
                if (!inBrackets && word.startsWith("-")) {
                    break;
                }
                values.add(word);
                int open = word.lastIndexOf('(');
                int close = word.lastIndexOf(')');
                inBrackets = open == close ? inBrackets : open > close;
            }
        }
        return values;
    }
}
