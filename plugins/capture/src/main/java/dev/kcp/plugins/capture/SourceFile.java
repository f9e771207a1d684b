package dev.kcp.plugins.capture;

import dev.kcp.api.tool.BadInputException;
import dev.kcp.folders.Credentials;
import dev.kcp.folders.TextFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file that the caller named, or says in one line why not. */
final class SourceFile {
    private SourceFile() {}

    static void check(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new BadInputException(file
                    + (Files.isDirectory(file)
                            ? " is a folder; kcp_index_dir takes those"
                            : Files.exists(file)
                                    ? " is not a file that can be read; check its kind and its mode"
                                    : " does not exist; check the path"));
        }

        if (Credentials.isNamed(String.valueOf(file.toRealPath().getFileName()))) {
            throw new BadInputException(file + " is named like a file of credentials, and kcp stores none of those");
        }
    }

    static String text(Path file, int maxBytes) throws IOException {
        if (Files.size(file) > maxBytes) {
            throw new BadInputException(file + " has " + Sizes.format(Files.size(file))
                    + ", more than capture.max_mb; pick a part with a command such as grep or tail");
        }
        return decode(Files.readAllBytes(file), file.toString());
    }

    /** Turns bytes into text. A refusal calls them {@code name}. */
    static String decode(byte[] bytes, String name) {
        if (TextFile.isBinary(bytes)) {
            throw new BadInputException(name + " is binary, or not UTF-8 text; turn it into that first");
        }
        try {
            return TextFile.decode(bytes);
        } catch (CharacterCodingException _) {
            throw new BadInputException(name + " is not UTF-8 text; save it as that, or convert it with iconv");
        }
    }
}
