package dev.kcp.plugins.transcriptindex.exchange;

import dev.kcp.api.search.Facet;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A call that changed a file, and is not known to have failed. A rewind may or may not have undone it.
 *
 * @param prompt the id of the block that begins its exchange
 */
record FileEdit(StoredBlock call, String prompt, List<Replacement> replacements) {
    private static final String PATCH_TOOL = "apply_patch";

    /** What a tool that reads puts before each line. */
    private static final Pattern LINE_NUMBER = Pattern.compile("(?m)^ *\\d++(?:[\\t→]|$)");

    /** The edits of a conversation to the file at an absolute path, in order. */
    static List<FileEdit> in(Archive archive, String key, String path) {
        Predicate<String> isFile = named -> named.startsWith("/")
                ? named.indexOf('\0') < 0
                        && Path.of(named).normalize().toString().equals(path)
                : path.endsWith("/" + named.replaceFirst("^(?:\\.\\.?/)+", ""));
        var edits = new ArrayList<FileEdit>();
        String prompt = key;
        String known = "";
        for (Step step : archive.steps(key)) {
            StoredBlock block = step.block();
            prompt = block.type() == BlockType.PROMPT ? block.id() : prompt;
            if (block.type() != BlockType.CALL || step.failed()) {
                continue;
            }
            String[] toolAndArguments = archive.text(block).split(" ", 2);
            String arguments = toolAndArguments[toolAndArguments.length - 1];
            List<Replacement> replacements = toolAndArguments[0].equals(PATCH_TOOL)
                    ? Replacement.ofPatchTool(arguments, isFile, line -> isNamedFile(line, block), known)
                    : Replacement.of(arguments, isFile, known);
            if (!block.rewound()) {
                for (Replacement replacement : replacements) {
                    known = replacement.appliedTo(known);
                }
            }
            StoredBlock result = step.result();
            if (!replacements.isEmpty()) {
                edits.add(new FileEdit(block, prompt, replacements));
            } else if (result != null
                    && !block.rewound()
                    && isFile.test(arguments.lines().findFirst().orElse(""))) {
                // A read of a few lines does not replace what is known of the whole.
                String read = LINE_NUMBER.matcher(archive.text(result)).replaceAll("");
                known = read.length() > known.length() / 2 ? read : known;
            }
        }
        return edits;
    }

    private static boolean isNamedFile(String line, StoredBlock call) {
        return line.startsWith("/") && call.part().facets().contains(Facet.file(line));
    }
}
