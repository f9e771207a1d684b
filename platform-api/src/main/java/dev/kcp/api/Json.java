package dev.kcp.api;

import dev.kcp.api.json.JsonValue;

/**
 * Reads and writes JSON, so that a plugin with simple needs brings no library for it.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Json extends JsonValue.Parser {
    /**
     * Reads one value. The field {@code exit_code} or {@code exitCode} fills the record component {@code exitCode}.
     * Unknown fields are ignored, and absent ones are null. A single value fills a list, and a string fills a record
     * that has a method {@code public static valueOf(String)}.
     *
     * @throws IllegalArgumentException if the text is not JSON of that shape
     */
    <T> T read(String json, Class<T> type);

    /** Writes a value on one line, with the component {@code exitCode} as the field {@code exit_code}. */
    String write(Object value);
}
