package dev.kcp.support;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a user's file by its byte-order mark, or else as UTF-8. Any other encoding is a {@link CharacterCodingException}. */
public final class UserText {
    private UserText() {}

    /** The text of a file's bytes, without the mark. */
    public static String decode(byte[] content) throws IOException {
        return new UnicodeReader(new ByteArrayInputStream(content)).readAllAsString();
    }

    /** Opens a file that may be too large to hold in memory. */
    public static BufferedReader open(Path file) throws IOException {
        return new BufferedReader(new UnicodeReader(Files.newInputStream(file)));
    }

    /** The encoding of a file, for a reader that starts in its middle. */
    public static Charset charset(Path file) throws IOException {
        try (var reader = new UnicodeReader(Files.newInputStream(file))) {
            // The reader looks at the mark when it is first read, even for no characters.
            var _ = reader.read(new char[0]);
            return Charset.forName(reader.getEncoding());
        }
    }
}
