package dev.kcp.runtime.base;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.kcp.api.Json;
import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.api.json.JsonValue;
import java.util.Optional;

/** The API's {@link Json}, on a mapper that may see the caller's types. */
public record JacksonJson(JsonMapper mapper) implements Json {
    @Override
    public String write(Object value) {
        try {
            return mapper.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    @Override
    public <T> T read(String json, Class<T> type) {
        try {
            return Optional.ofNullable(mapper.readValue(json, type))
                    .orElseThrow(() -> new IllegalArgumentException("the JSON is null"));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    @Override
    public JsonValue parse(String json) {
        try {
            return json.isBlank() ? JsonValue.NULL : new JsonValue(mapper.readValue(json, Object.class));
        } catch (JsonProcessingException e) {
            throw new JsonSyntaxException(
                    e.getOriginalMessage(),
                    e.getLocation() == null ? 1 : e.getLocation().getLineNr(),
                    e);
        }
    }
}
