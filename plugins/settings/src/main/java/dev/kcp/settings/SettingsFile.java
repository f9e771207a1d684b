package dev.kcp.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.support.UserText;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's JSON settings as they were when read. Saving keeps a symbolic link and the file's permissions. */
public final class SettingsFile {
    private static final int MAX_SEARCHED_BYTES = 8 << 20;

    private final Path file;
    private final List<JsonPointer> containers;
    private final @Nullable String written;
    private final boolean isBlank;
    private final JsonText json;
    private final JsonNode tree;

    /**
     * Reads the file, which need not exist. A missing or blank one reads as an empty object.
     *
     * @param objects the places of the objects that the plugin edits, with those around them; the root is implied
     * @param arrays the places of the arrays that it edits
     * @throws BadInputException naming the line, if the file cannot be parsed or has another type at one of the places
     */
    public SettingsFile(Path file, Syntax syntax, List<JsonPointer> objects, List<JsonPointer> arrays)
            throws IOException {
        this.file = file;
        containers = Stream.of(List.of(JsonPointer.empty()), objects, arrays)
                .flatMap(List::stream)
                .toList();
        boolean exists = Files.exists(file);
        byte[] bytes = exists ? Files.readAllBytes(file) : new byte[0];
        try {
            isBlank = UserText.decode(bytes).isBlank();
            // This text still has its byte-order mark, so that an edit keeps it.
            written = exists ? new String(bytes, UserText.charset(file)) : null;
            json = new JsonText(isBlank ? "{}\n" : requireNonNull(written), syntax);
            tree = json.tree();
        } catch (CharacterCodingException _) {
            throw refusal(1, "not UTF-8 text");
        } catch (JsonProcessingException e) {
            JsonLocation where = e.getLocation();
            String cause = e.getOriginalMessage().replaceFirst("\\s*\\((?:start marker|bound as|not recognized).*", "");
            throw refusal(where == null ? 1 : where.getLineNr(), "not valid JSON (" + Text.oneLine(cause, 140) + ")");
        }
        if (!tree.isObject()) {
            throw refusal(1, "the file must be a JSON object");
        }
        for (JsonPointer place : containers) {
            JsonNode node = tree.at(place);
            boolean isArray = arrays.contains(place);
            if (!node.isMissingNode() && !(isArray ? node.isArray() : node.isObject())) {
                throw refusal(
                        json.line(place),
                        '"' + place.last().getMatchingProperty() + "\" must be a JSON "
                                + (isArray ? "array" : "object"));
            }
        }
    }

    /** Whether the file has this JSON string, also if it cannot be parsed. False if it cannot be read. */
    public static boolean mentions(Path file, String value) {
        try {
            return Files.isRegularFile(file)
                    && Files.size(file) <= MAX_SEARCHED_BYTES
                    && new String(Files.readAllBytes(file), UTF_8)
                            .contains(TextNode.valueOf(value).toString());
        } catch (IOException _) {
            return false;
        }
    }

    /** What is wrong with a file, without the advice that suits an install. */
    public static String cause(BadInputException refusal) {
        return String.valueOf(refusal.getMessage()).replaceFirst("; mend it and try again.*", "");
    }

    /** The text to edit. */
    public JsonText json() {
        return json;
    }

    /** The parsed content. */
    public JsonNode tree() {
        return tree;
    }

    /**
     * The state before kcp. Take it before the first edit, and keep it over later installs.
     *
     * @param usersOwn the entries of kcp's kind that the user already has, which uninstall must leave
     */
    public Receipt receipt(List<String> usersOwn, Instant now) throws IOException {
        var empty = new HashMap<String, String>();
        for (JsonPointer place : containers) {
            if (tree.at(place).isContainerNode() && tree.at(place).isEmpty()) {
                // Comments stay in the file, and may be secret.
                String inside = json.inside(place);
                empty.put(place.toString(), inside.isBlank() ? inside : "");
            }
        }
        return new Receipt(
                file.toString(),
                isBlank ? written : null,
                written == null,
                !Files.exists(file.resolveSibling(".")),
                empty,
                usersOwn,
                now.toEpochMilli(),
                List.of());
    }

    /** Writes the edited text in one step, unless the file already has it. */
    public void save(JsonText edited) throws IOException {
        var _ = edited.tree();
        write(edited.text());
    }

    /**
     * Writes the text from which kcp's entries were {@linkplain Receipt#remove removed}. If nothing is left in it, a
     * file that install made is deleted, and one that was blank is blank again.
     */
    public void restore(JsonText edited, Receipt receipt) throws IOException {
        if (edited.equals(json)) {
            return;
        }
        boolean isEmpty = edited.text().matches("\\s*\\{\\s*}\\s*");
        if (isEmpty && receipt.createdFile()) {
            Files.delete(target());
        } else if (isEmpty) {
            write(requireNonNullElse(receipt.blankFile(), edited.text()));
        } else {
            save(edited);
        }
    }

    private void write(String text) throws IOException {
        if (!text.equals(written)) {
            PrivateFiles.replace(target(), text);
        }
    }

    /** What a link points at, which need not exist yet. */
    private Path target() throws IOException {
        return Files.isSymbolicLink(file) ? file.resolveSibling(Files.readSymbolicLink(file)) : file;
    }

    private BadInputException refusal(long line, String cause) {
        return new BadInputException(file + ":" + line + ": " + cause + "; mend it and try again. Nothing was changed");
    }
}
