package dev.kcp.plugins.example;

import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Route;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.ToolHint;

/** One operation, offered to the model, on the command line and over HTTP. */
record NoteTool(Notes notes, Reminder reminder) {
    record Arguments(
            @Arg(value = "What to remember", positional = true)
            String text) {}

    record Saved(String id) {}

    Tool<Arguments> tool() {
        return Tool.of("Saves a note on this project.", Arguments.class, this::save)
                .mcp("example_note")
                .hinting(ToolHint.ADDITIVE, ToolHint.CLOSED_WORLD)
                .cli("example note")
                .http(new Route("POST", "/example/notes", 201));
    }

    private Reply save(Arguments given, Caller caller) {
        if (given.text().isBlank() || given.text().length() > 2_000) {
            throw new BadInputException("a note has 1 to 2,000 characters");
        }
        Note note = notes.add(caller.session(), given.text());
        reminder.keep(note);
        return new Reply("Saved as " + note.id() + ".", new Saved(note.id()));
    }
}
