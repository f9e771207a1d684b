package dev.kcp.plugins.gemini.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.json.JsonValue;
import dev.kcp.support.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the place of a chat says of it. A session is {@code PROJECT/chats/session-….jsonl}, and each of its subagents
 * {@code PROJECT/chats/SESSION/AGENT.jsonl}. Older clients wrote {@code .json}.
 */
record ChatFile(Path path) {
    private static final String CHATS = "chats";
    private static final int HEAD_BYTES = 4_096;
    private static final int MAX_PATH_LENGTH = 1_000;
    private static final Pattern SESSION_ID = Pattern.compile("\"sessionId\"\\s*:\\s*\"([\\w-]+)\"");

    boolean isChat() {
        return (name(0).endsWith(".jsonl") || name(0).endsWith(".json"))
                && (name(1).equals(CHATS) ? name(0).startsWith("session-") : name(2).equals(CHATS));
    }

    /** The session whose subagent this is; empty for a session's own chat. */
    Optional<String> parentSession() {
        return !name(1).equals(CHATS) && name(2).equals(CHATS) ? Optional.of(name(1)) : Optional.empty();
    }

    /** The file's name has only the start of the session's id. */
    Optional<Path> subagentFolder() {
        return head(path)
                .flatMap(head -> SESSION_ID.matcher(head).results().findFirst())
                .map(id -> path.resolveSibling(id.group(1)));
    }

    /** The project's folder, given the chat's first record; empty if it is not known. */
    String project(JsonValue chat) {
        return head(path.resolveSibling(parentSession().isPresent() ? "../../.project_root" : "../.project_root"))
                .map(String::strip)
                .or(() -> hashedProject(chat))
                .orElse("");
    }

    /** Older clients write only the folder's SHA-256, which a folder above some file that a tool was given may have. */
    private static Optional<String> hashedProject(JsonValue chat) {
        return chat.get("messages").items().stream()
                .flatMap(message -> message.get("toolCalls").items().stream())
                .flatMap(call -> call.get("args").fields().values().stream())
                .map(String::valueOf)
                .filter(value -> value.startsWith("/") && value.length() < MAX_PATH_LENGTH)
                .flatMap(file -> Stream.iterate(
                        file, folder -> !folder.isEmpty(), folder -> folder.substring(0, folder.lastIndexOf('/'))))
                .distinct()
                .filter(folder -> sha256(folder).equals(chat.get("projectHash").text()))
                .findFirst();
    }

    private String name(int levelsUp) {
        int index = path.getNameCount() - 1 - levelsUp;
        return index < 0 ? "" : path.getName(index).toString();
    }

    private static Optional<String> head(Path file) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.of(UserText.decode(in.readNBytes(HEAD_BYTES)));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
