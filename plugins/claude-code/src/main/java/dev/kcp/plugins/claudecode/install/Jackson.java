package dev.kcp.plugins.claudecode.install;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.api.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** JSON as the install's files have it. */
final class Jackson {
    static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private Jackson() {}

    /** A file's content; nothing if it is missing or cannot be understood. */
    static JsonValue read(Path file) {
        try {
            return Files.isRegularFile(file)
                    ? new JsonValue(MAPPER.readValue(file.toFile(), Object.class))
                    : JsonValue.NULL;
        } catch (IOException _) {
            return JsonValue.NULL;
        }
    }

    /** For an install, which runs without the daemon and its parser. */
    static JsonValue parse(String text) {
        try {
            return new JsonValue(MAPPER.readValue(text, Object.class));
        } catch (JsonProcessingException e) {
            throw new JsonSyntaxException(
                    e.getOriginalMessage(),
                    e.getLocation() == null ? 1 : e.getLocation().getLineNr(),
                    e);
        }
    }
}
