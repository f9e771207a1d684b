package dev.kcp.runtime.base;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.LRUMap;
import com.fasterxml.jackson.databind.util.LookupCache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** JSON as kcp reads and writes it: fields in snake case, times and paths as text, unknown fields ignored. */
public final class Mappers {
    /** For trees and the runtime's own types. */
    public static final JsonMapper SHARED = create();

    /** Lets a field be named like its component, beside its name in snake case. */
    private static final class AlsoAsWritten extends JacksonAnnotationIntrospector {
        @Override
        public List<PropertyName> findPropertyAliases(Annotated member) {
            return member instanceof AnnotatedParameter parameter
                            && parameter.getDeclaringClass().isRecord()
                            && parameter.getOwner().getParameterCount()
                                    == parameter.getDeclaringClass().getRecordComponents().length
                    ? List.of(PropertyName.construct(parameter
                            .getDeclaringClass()
                            .getRecordComponents()[parameter.getIndex()]
                            .getName()))
                    : List.of();
        }
    }

    private Mappers() {}

    /** A mapper with caches of its own. A plugin's types go through one, or the shared caches would pin its classes. */
    public static JsonMapper create() {

        LookupCache<Object, JavaType> types = new LRUMap<>(16, 200);
        return JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(JsonLimits.CONSTRAINTS)
                        .build())
                .typeFactory(TypeFactory.defaultInstance().withCache(types))
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
                .annotationIntrospector(new AlsoAsWritten())
                .addModule(new SimpleModule()
                        .addSerializer(Instant.class, ToStringSerializer.instance)
                        .addSerializer(Path.class, ToStringSerializer.instance))
                .build();
    }

    /** One line of JSON. */
    public static String write(Object value) {
        try {
            return SHARED.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a file that kcp wrote and can write again; empty if it is absent or damaged. */
    public static <T> Optional<T> readIfValid(Path file, Class<T> type) {
        try {
            return Files.exists(file) ? Optional.ofNullable(SHARED.readValue(file.toFile(), type)) : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
