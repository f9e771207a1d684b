package dev.kcp.plugins.obsidianexport;

import static java.util.Objects.requireNonNull;

import dev.kcp.support.UserText;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.function.UnaryOperator;

/** Reads a note's file, and replaces it atomically. */
final class NoteFile {
    /** What a change did to the file. */
    enum Result {
        CREATED,
        UPDATED,
        UNCHANGED
    }

    private static final long MAX_BYTES = 32 << 20;

    private NoteFile() {}

    static Result change(Path file, UnaryOperator<NoteText> edit) throws IOException {
        boolean exists = Files.exists(file, LinkOption.NOFOLLOW_LINKS);
        String before = read(file);
        NoteText note = NoteText.parse(before);
        NoteText edited = edit.apply(note);
        if (edited.equals(note)) {
            return Result.UNCHANGED;
        }
        // The temporary file is hidden, so that neither Obsidian nor a sync takes it for a note.
        Path temporary = Files.createTempFile(requireNonNull(file.getParent()), ".kcp-", ".tmp");
        try {
            Files.writeString(
                    temporary,
                    before.contains("\r\n") ? edited.text().replace("\n", "\r\n") : edited.text(),
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DSYNC);
            if (exists) {
                Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(file));
            }
            if (!read(file).equals(before)) {
                throw new IOException("it was saved meanwhile; try again");
            }
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
        return exists ? Result.UPDATED : Result.CREATED;
    }

    static NoteText page(Path file) throws IOException {
        return NoteText.parse(read(file));
    }

    /** Whether this is a temporary file of {@link #change}, which only a kill leaves behind. */
    static boolean isTemporary(String name) {
        return name.matches("\\.kcp-\\d+\\.tmp");
    }

    /** Why a note could not be written, in a few words. */
    static String cause(Exception failure) {
        return switch (failure) {
            case AccessDeniedException _ -> "permission denied";
            case CharacterCodingException _ -> "it is not UTF-8 text; save it as that";
            case FileAlreadyExistsException taken -> taken.getFile() + " is no folder";
            default -> String.valueOf(failure.getMessage());
        };
    }

    private static String read(Path file) throws IOException {
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            return "";
        }
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || Files.size(file) > MAX_BYTES) {
            throw new IOException("it is a link, a folder, or larger than " + (MAX_BYTES >> 20) + " MB");
        }
        return UserText.decode(Files.readAllBytes(file));
    }
}
