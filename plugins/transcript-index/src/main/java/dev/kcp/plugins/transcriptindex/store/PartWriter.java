package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds to the text of one conversation, which is stored in parts that each have one time, project and branch. */
public final class PartWriter {
    public static final String COLLECTION = "sessions";

    /** The facet that names the session of a subagent, by its key. */
    public static final String PARENT = "parent";

    /** The field with the other working folders of a part, one on each line. A call's relative paths may start from any. */
    static final String FOLDERS = "folders";

    /** Each addition stores and indexes the last part again, so parts are short. */
    private static final int MAX_CHARS = 16_000;

    static final Duration MAX_DURATION = Duration.ofHours(1);

    /** Where a block stands. */
    record Place(String part, int block) {}

    private final PluginContext context;
    private final ConversationId identity;
    private final List<Document> closed = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final Set<Facet> facets = new HashSet<>();
    private final Set<String> otherFolders = new LinkedHashSet<>();
    private int count;
    private int blocks;
    private boolean changed;
    private Instant time = Instant.EPOCH;
    private String folder = "";
    private String branch = "";
    private String rewound = "";

    /** Takes how many parts are stored, and appends to the last unless it is one of the {@link OldParts}. */
    PartWriter(PluginContext context, ConversationId identity, int stored, int old) {
        this.context = context;
        this.identity = identity;
        count = stored;
        if (stored > old) {
            context.index().get(identity.partId(stored)).ifPresent(last -> {
                text.append(last.text());
                facets.addAll(last.facets());
                blocks = BlockType.blocks(last.text()).size();
                time = last.time();
                folder = last.project();
                last.fields().getOrDefault(FOLDERS, "").lines().forEach(otherFolders::add);
                branch = last.fields().getOrDefault("branch", "");
                rewound = last.fields().getOrDefault(RewoundBlocks.FIELD, "");
            });
        }
    }

    /** Begins a new part if the next block needs one, and says where that block will stand. */
    Place next(Instant when, String where, String onBranch) {
        if (blocks == 0
                || text.length() >= MAX_CHARS
                || Duration.between(time, when).abs().compareTo(MAX_DURATION) > 0
                || !onBranch.equals(branch)
                || !isSameProject(context, folder, where)) {
            close();
            text.setLength(0);
            facets.clear();
            otherFolders.clear();
            rewound = "";
            count++;
            blocks = 0;
            time = when;
            folder = where;
            branch = onBranch;
        }
        if (!where.equals(folder)) {
            otherFolders.add(where);
        }
        return new Place(identity.partId(count), blocks);
    }

    /** Adds a block at the place that {@link #next} gave. */
    void add(String block, List<Facet> more) {
        text.append(blocks++ == 0 ? "" : "\n").append(block).append('\n');
        facets.addAll(more);
        changed = true;
    }

    int count() {
        return count;
    }

    void save(String title, String source) {
        close();
        context.index()
                .put(closed.stream()
                        .map(part -> {
                            var fields = new HashMap<>(part.fields());
                            fields.put("source", source);
                            return new Document(
                                    part.id(),
                                    COLLECTION,
                                    title,
                                    part.text(),
                                    part.time(),
                                    part.project(),
                                    fields,
                                    part.group(),
                                    part.facets());
                        })
                        .toList());
        closed.clear();
    }

    static boolean isSameProject(PluginContext context, String folder, String where) {
        return where.equals(folder)
                || (!folder.isEmpty()
                        && context.projects()
                                .of(Path.of(where))
                                .root()
                                .equals(context.projects().of(Path.of(folder)).root()));
    }

    private void close() {
        if (!changed) {
            return;
        }
        var fields = new HashMap<>(Map.of(Document.SESSION_ID, identity.sessionId()));
        if (!branch.isEmpty()) {
            fields.put("branch", branch);
            facets.add(Facet.branch(branch));
        }
        if (!rewound.isEmpty()) {
            fields.put(RewoundBlocks.FIELD, rewound);
        }
        if (!otherFolders.isEmpty()) {
            fields.put(FOLDERS, String.join("\n", otherFolders));
        }
        if (!identity.agentId().isEmpty()) {
            fields.put(Document.AGENT_ID, identity.agentId());
            facets.add(new Facet(PARENT, identity.sessionKey()));
        }
        closed.add(new Document(
                identity.partId(count),
                COLLECTION,
                "",
                text.toString(),
                time,
                folder,
                fields,
                identity.group(),
                facets));
        changed = false;
    }
}
