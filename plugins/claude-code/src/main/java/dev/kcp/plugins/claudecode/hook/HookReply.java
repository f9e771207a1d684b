package dev.kcp.plugins.claudecode.hook;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.json.JsonValue;

/** Writes the reply to one hook. It never has a permission decision or changed input. */
record HookReply(String event, ToolResponse response) implements Hook.Replier {
    @Override
    public JsonValue reply(Hook.Answer answer) {
        JsonValue specific = JsonValue.EMPTY_OBJECT.with("hookEventName", event);
        String context = answer.context();
        String replacement = answer.replacement();
        if (replacement != null) {
            ReadView view = view(replacement);
            specific = specific.with("updatedToolOutput", response.withText(view.content()));
            context = view.aside().isEmpty() || context.isEmpty()
                    ? view.aside() + context
                    : view.aside() + "\n" + context;
        }
        specific = context.isEmpty() ? specific : specific.with("additionalContext", context);
        JsonValue reply = replacement == null && context.isEmpty()
                ? JsonValue.EMPTY_OBJECT
                : JsonValue.EMPTY_OBJECT.with("hookSpecificOutput", specific);
        return answer.notice().isEmpty() ? reply : reply.with("systemMessage", answer.notice());
    }

    @Override
    public int contextTakenBy(String replacement) {
        String aside = view(replacement).aside();
        return aside.isEmpty() ? 0 : aside.length() + 1;
    }

    private ReadView view(String replacement) {
        return response.isRead() ? ReadView.of(response.text().orElse(""), replacement) : new ReadView(replacement, "");
    }
}
