package dev.kcp.runtime.store.mask;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kcp.runtime.store.secret.Secrets;
import java.util.function.UnaryOperator;

/** Masks JSON value by value, which keeps it valid. A field's name counts, so {@code password} hides its value. */
final class MaskedJson {
    private MaskedJson() {}

    static JsonNode mask(JsonNode node, UnaryOperator<String> text) {
        return mask("", node, text);
    }

    private static JsonNode mask(String name, JsonNode node, UnaryOperator<String> text) {
        if (node instanceof ObjectNode object) {
            ObjectNode masked = object.objectNode();
            object.forEachEntry((field, value) -> masked.set(Secrets.mask(field), mask(field, value, text)));
            return masked;
        }
        if (node instanceof ArrayNode array) {
            ArrayNode masked = array.arrayNode();
            array.forEach(item -> masked.add(mask(name, item, text)));
            return masked;
        }
        if (!node.isTextual()) {
            return node;
        }
        boolean named = Secrets.isSecretField(name, node.textValue());
        return TextNode.valueOf(named ? Secrets.MARK : text.apply(node.textValue()));
    }
}
