package dev.kcp.settings;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;

/** Jackson, set up for settings and receipts. */
final class Mappers {
    static final JsonMapper STRICT = builder().build();
    private static final JsonMapper COMMENTS =
            builder().enable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build();

    private Mappers() {}

    static JsonMapper of(Syntax syntax) {
        return syntax == Syntax.JSON ? STRICT : COMMENTS;
    }

    private static JsonMapper.Builder builder() {
        return JsonMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }
}
