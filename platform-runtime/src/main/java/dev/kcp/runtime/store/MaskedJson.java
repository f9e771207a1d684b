package dev.kcp.runtime.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.runtime.secret.Secrets;

/** Masks JSON value by value, which keeps it valid. A field's name counts, so {@code password} hides its value. */
final class MaskedJson {
    private MaskedJson() {}

    static JsonNode mask(JsonNode node, Rules forgotten) {
        return mask("", node, forgotten);
    }

    private static JsonNode mask(String name, JsonNode node, Rules forgotten) {
        if (node instanceof ObjectNode object) {
            ObjectNode masked = object.objectNode();
            object.forEachEntry((field, value) -> masked.set(Secrets.mask(field), mask(field, value, forgotten)));
            return masked;
        }
        if (node instanceof ArrayNode array) {
            ArrayNode masked = array.arrayNode();
            array.forEach(item -> masked.add(mask(name, item, forgotten)));
            return masked;
        }
        if (!node.isTextual()) {
            return node;
        }
        boolean named = Secrets.isSecretField(name, node.textValue());
        return TextNode.valueOf(named ? Secrets.MARK : forgotten.scrub(Secrets.mask(node.textValue())));
    }
}
