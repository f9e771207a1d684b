package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.ToolHint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The command {@code kcp promote}, and the tool {@code kcp_promote}, which cannot choose the vault.
 *
 * @param writeLock held by whoever writes to a vault
 */
record PromoteTool(PluginContext context, Lock writeLock, VaultForgetter forgetter) {
    private static final String DESCRIPTION = "Saves the best search hits as a note in the user's Obsidian vault.";
    private static final int DEFAULT_LIMIT = 3;
    private static final int SNIPPET_CHARS = 4_000;

    record Command(
            @Arg(value = "What to search for", positional = true)
            String query,

            @Arg(value = "The note's name; one that exists is added to", shortName = "-n")
            String name,

            @Arg(value = "The name of the project to file it under", shortName = "-p")
            String project,

            @Arg(
                    value = "The most hits",
                    shortName = "-l",
                    defaultValue = "" + DEFAULT_LIMIT,
                    min = 1,
                    max = 100,
                    obvious = true)
            int limit,

            @Arg("The vault, in place of integration.vault_path and TaskVault") @Nullable
            Path vault) {}

    record Call(
            @Arg(value = "What to search for", obvious = true)
            String query,

            @Arg(value = "The note's name", obvious = true) String name,
            @Arg(value = "A project's name", obvious = true) String project) {}

    /**
     * What {@code --json} prints.
     *
     * @param added how many of the hits the note did not have yet
     */
    record Promoted(String path, int hits, int added) {}

    List<Tool<?>> tools() {
        return List.of(
                Tool.of(DESCRIPTION, Command.class, this::command).cli("promote"),
                Tool.of(
                                DESCRIPTION,
                                Call.class,
                                (given, caller) -> promote(
                                        new Command(given.query(), given.name(), given.project(), DEFAULT_LIMIT, null),
                                        caller))
                        .mcp("kcp_promote")
                        .hinting(ToolHint.ADDITIVE, ToolHint.IDEMPOTENT, ToolHint.CLOSED_WORLD)
                        .alias("bpx_promote"));
    }

    private Reply command(Command given, Caller caller) throws InterruptedException {
        WriteCheck.require(context, caller);
        return promote(given, caller);
    }

    private Reply promote(Command given, Caller caller) throws InterruptedException {
        String name =
                FileNames.required("name", context.storage().mask(given.name()).replaceFirst("(?i)\\.md$", ""));
        String project = FileNames.required(
                "project", context.storage().mask(given.project().replaceFirst("^.*/(?=[^/]++/*+$)", "")));
        String program = context.config().get(TaskVault.PROGRAM).strip();
        String id = PromotedNote.id(
                project,
                name,
                NoteText.checksum(given.name().toLowerCase(Locale.ROOT).replaceFirst("\\.md$", "")));
        var draft = new NoteBuilder(id, project);
        draft.text("title", context.storage().mask(given.name()));
        draft.tags(List.of("kcp/promoted", NoteBuilder.projectTag(project)));
        writeLock.lockInterruptibly();
        try {
            if (given.vault() == null && !program.isEmpty()) {
                List<Hit> hits = find(given);
                Path file = new TaskVault(program, caller)
                        .output(
                                context.storage().mask(given.name()),
                                context.storage().mask(given.project()));
                forgetter.remember(TaskVault.vaultOf(file));
                return append(file, draft, given, hits, _ -> List.of());
            }
            Vault vault = forgetter.open(Vault.locate(given.vault(), context, caller));
            List<Hit> hits = find(given);
            draft.property("project", vault.linkToIndex(project));
            Reply reply = append(vault.place(id, project, "", name), draft, given, hits, hit -> links(vault, hit));
            try {
                vault.writeIndex(project);
                return reply;
            } catch (IOException | BadInputException e) {
                return new Reply(
                        reply.text() + "\nThe project's index note was not updated: " + NoteFile.cause(e),
                        reply.data());
            }
        } catch (IOException e) {
            throw new BadInputException("the note '" + name + "' was not written: " + NoteFile.cause(e));
        } finally {
            writeLock.unlock();
        }
    }

    private List<Hit> find(Command given) {
        List<Hit> hits = given.query().isBlank()
                ? List.of()
                : context.search()
                        .find(Query.of(given.query()).limit(given.limit()).snippetChars(SNIPPET_CHARS));
        if (hits.isEmpty()) {
            throw new BadInputException("nothing matches that query, so no note was written; try it with 'kcp search'");
        }
        return hits;
    }

    private Reply append(Path file, NoteBuilder draft, Command given, List<Hit> hits, Function<Hit, List<String>> links)
            throws IOException {
        var added = new ArrayList<Excerpt>();
        NoteFile.change(file, note -> {
            hits.stream()
                    .filter(hit -> !file.toString().equals(hit.fields().get("path")))
                    .map(Excerpt::new)
                    .filter(excerpt -> !excerpt.isIn(note))
                    .forEach(added::add);
            draft.paragraph(PromotedNote.HEADING);
            draft.paragraph(
                    PromotedNote.QUERY + Markdown.inline(context.storage().mask(given.query())));
            added.forEach(excerpt -> excerpt.addTo(draft, links.apply(excerpt.hit())));
            return added.isEmpty() ? note : NoteMerge.append(note, draft.page());
        });
        return new Reply(
                added.isEmpty()
                        ? file + " has these hits already."
                        : "Saved " + Text.count(added.size(), "hit") + " in " + file,
                new Promoted(file.toString(), hits.size(), added.size()));
    }

    /** The wikilinks to the note that a hit is from, and to the note of its session. */
    private static List<String> links(Vault vault, Hit hit) {
        return Stream.concat(
                        Stream.of(Path.of(hit.fields().getOrDefault("path", "")))
                                .filter(file -> file.startsWith(vault.root())
                                        && file.toString().endsWith(".md")),
                        vault.find(SessionNote.id(hit.fields().getOrDefault(Document.SESSION_ID, ""))).stream())
                .filter(file -> vault.root().relativize(file).toString().matches("[^\\[\\]|#^\\p{Cc}]+"))
                .filter(vault::mayLinkTo)
                .map(vault::link)
                .toList();
    }
}
