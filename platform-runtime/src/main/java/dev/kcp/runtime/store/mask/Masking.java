package dev.kcp.runtime.store.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.search.Document;
import dev.kcp.runtime.store.secret.CustomPatterns;
import dev.kcp.runtime.store.secret.Secrets;
import java.util.Set;
import java.util.function.Supplier;

/** Takes out of text all that must not be written: secrets, also those of a team's own patterns, and what was forgotten. */
public record Masking(Supplier<CustomPatterns> patterns, Supplier<ForgetRules> forgotten, VerbatimColumns verbatim) {
    /** The fields by which kcp itself knows a document. They hold no user text. */
    private static final Set<String> OWN_FIELDS = Set.of(Document.SESSION_ID, "format");

    public String text(String text) {
        return afterSecrets(Secrets.mask(text));
    }

    /** For an SQL argument. A value that is only an id stays one, also if a team's keys look like ids. */
    public String argument(String text) {
        return patterns.get().isEmpty() || !ForgottenText.ID.matcher(text).matches()
                ? text(text)
                : forgotten.get().scrub(text);
    }

    /** Bytes stay exact unless they hold a team's secret or forgotten text. */
    public byte[] bytes(byte[] bytes) {
        byte[] masked = Secrets.mask(bytes);
        if (patterns.get().isEmpty() && !forgotten.get().hasText()) {
            return masked;
        }
        String text = new String(masked, UTF_8);
        String scrubbed = afterSecrets(text);
        return scrubbed.equals(text) ? masked : scrubbed.getBytes(UTF_8);
    }

    /** Masks a JSON line or a document's fields. The owner is the file or the collection, whose marked fields keep forgotten text. */
    public JsonNode json(JsonNode node, String owner) {
        JsonNode masked = MaskedJson.mask(node, this::text);
        if (masked instanceof ObjectNode object) {
            node.forEachEntry((name, value) -> {
                if (value.isTextual() && isNotUserText(owner, name)) {
                    object.put(name, Secrets.mask(value.textValue()));
                }
            });
        }
        return masked;
    }

    public boolean isNotUserText(String owner, String field) {
        return OWN_FIELDS.contains(field) || verbatim.isMarked(owner, field);
    }

    /**
     * Returns a masking for a purge, with only these rules. Custom patterns are left out, since they do not apply to
     * what was stored before them.
     */
    public Masking only(ForgetRules rules) {
        return new Masking(() -> CustomPatterns.NONE, () -> rules, verbatim);
    }

    private String afterSecrets(String text) {
        return forgotten.get().scrub(patterns.get().mask(text));
    }
}
