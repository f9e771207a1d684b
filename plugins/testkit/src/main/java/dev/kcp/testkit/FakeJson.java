package dev.kcp.testkit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.kcp.api.Json;
import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.api.json.JsonValue;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** JSON by the rules that {@link Json} states. */
record FakeJson(JsonMapper mapper) implements Json {
    static final Json SHARED = new FakeJson(JsonMapper.builder()
            .annotationIntrospector(new ComponentNames())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .addModule(new SimpleModule()
                    .addSerializer(Path.class, ToStringSerializer.instance)
                    .addSerializer(Instant.class, ToStringSerializer.instance))
            .build());

    /** Takes a field that is spelt like its record's component, too. */
    private static final class ComponentNames extends JacksonAnnotationIntrospector {
        @Override
        public List<PropertyName> findPropertyAliases(Annotated member) {
            if (member instanceof AnnotatedParameter parameter
                    && parameter.getDeclaringClass().isRecord()) {
                RecordComponent[] components = parameter.getDeclaringClass().getRecordComponents();
                if (components.length == parameter.getOwner().getParameterCount()) {
                    return List.of(PropertyName.construct(components[parameter.getIndex()].getName()));
                }
            }
            return List.of();
        }
    }

    @Override
    public <T> T read(String json, Class<T> type) {
        try {
            return Optional.ofNullable(mapper.readValue(json, type))
                    .orElseThrow(() -> new IllegalArgumentException("null is no " + type.getSimpleName()));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    @Override
    public String write(Object value) {
        try {
            return mapper.writeValueAsString(value);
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
