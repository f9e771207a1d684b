package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows an agent's todo list through the stored calls of its tools, which either write it whole or change one task. */
final class TodoList {
    private static final Pattern WHOLE_LIST = Pattern.compile("@ (?:TodoWrite|update_plan|write_todos)\\b");
    private static final Pattern CREATED = Pattern.compile("= Task #(\\d+) created successfully: (.+)");
    private static final Pattern ITEM = Pattern.compile("(?m)(?:^|^\\w+ )(?:content|step|description): (.+)");
    private static final Pattern STATUS = Pattern.compile("(?m)(?:^|^\\w+ )status: (\\w+)$");
    private static final Pattern TASK_ID = Pattern.compile("(?m)(?:^|^\\w+ )taskId: (\\d+)$");
    private static final Set<String> OPEN = Set.of("pending", "in_progress");

    private TodoList() {}

    static boolean isWrittenBy(String tool) {
        return tool.equals("TaskCreate") || WHOLE_LIST.matcher("@ " + tool).matches();
    }

    /** The items that are unfinished after these blocks, in their order. */
    static List<String> unfinished(List<String> blocks) {
        var open = new LinkedHashMap<String, String>();
        for (String block : blocks) {
            Matcher created = CREATED.matcher(block);
            if (created.lookingAt()) {
                open.put(created.group(1), created.group(2));
            } else if (block.startsWith("@ TaskUpdate ") && !OPEN.containsAll(values(STATUS, block))) {
                values(TASK_ID, block).forEach(open::remove);
            } else if (WHOLE_LIST.matcher(block).lookingAt()) {
                open.clear();
                List<String> items = values(ITEM, block);
                List<String> states = values(STATUS, block);
                for (int at = 0; at < Math.min(items.size(), states.size()); at++) {
                    if (OPEN.contains(states.get(at))) {
                        open.put("item " + at, items.get(at));
                    }
                }
            }
        }
        return List.copyOf(open.values());
    }

    private static List<String> values(Pattern field, String block) {
        return field.matcher(BlockType.textOf(block))
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
