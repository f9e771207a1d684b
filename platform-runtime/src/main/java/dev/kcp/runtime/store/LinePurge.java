package dev.kcp.runtime.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.search.Document;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.store.mask.ForgetRules;
import dev.kcp.runtime.store.mask.Masking;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Applies the forget rules to the lines of one file, which it must be given in order. */
final class LinePurge {
    private final String fileName;
    private final Optional<OwnedFile.LineFields> fields;
    private final Masking masking;

    /** The sessions whose latest line with a folder was dropped. Their lines without a folder are dropped too. */
    private final Set<String> inForgottenFolder = new HashSet<>();

    /** Takes the fields that the file's plugin has declared, if any. */
    LinePurge(String fileName, Optional<OwnedFile.LineFields> fields, Masking masking) {
        this.fileName = fileName;
        this.fields = fields;
        this.masking = masking;
    }

    /** Returns the line without forgotten text, or empty if it belongs to a forgotten session or project. */
    Optional<String> apply(String line) {
        ForgetRules rules = masking.forgotten().get();
        JsonNode record = parse(line);
        if (!record.isObject()) {
            boolean namesOne = Stream.of(line.split("[\\s\"',:]+", -1))
                    .anyMatch(word -> rules.coversSession(word) || rules.coversFolder(word, Instant.MIN));
            return namesOne ? Optional.empty() : Optional.of(rules.scrub(line));
        }
        String session = record.path(Document.SESSION_ID).asText();
        folderOf(record).ifPresent(folder -> {
            if (rules.coversFolder(folder, timeOf(record))) {
                inForgottenFolder.add(session);
            } else {
                inForgottenFolder.remove(session);
            }
        });
        if (rules.coversSession(session) || inForgottenFolder.contains(session)) {
            return Optional.empty();
        }
        JsonNode scrubbed = rules.hasText() ? masking.json(record, fileName) : record;
        return Optional.of(scrubbed.equals(record) ? line : scrubbed.toString());
    }

    private Optional<String> folderOf(JsonNode record) {
        return texts(
                        record,
                        name -> fields.isPresent() ? name.equals(fields.get().folder()) : name.startsWith("project"))
                .findFirst();
    }

    /** A line without a time counts as old. */
    private Instant timeOf(JsonNode record) {
        return texts(
                        record,
                        name -> fields.isEmpty() || name.equals(fields.get().time()))
                .flatMap(LinePurge::instant)
                .findFirst()
                .orElse(Instant.MIN);
    }

    private static Stream<String> texts(JsonNode record, Predicate<String> name) {
        return record.propertyStream()
                .filter(field -> name.test(field.getKey()) && field.getValue().isTextual())
                .map(field -> field.getValue().textValue());
    }

    private static Stream<Instant> instant(String text) {
        try {
            return Stream.of(Instant.parse(text));
        } catch (DateTimeParseException _) {
            return Stream.empty();
        }
    }

    private static JsonNode parse(String line) {
        try {
            return Mappers.SHARED.readTree(line.getBytes(UTF_8));
        } catch (IOException _) {
            return Mappers.SHARED.missingNode();
        }
    }
}
