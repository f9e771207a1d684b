package dev.kcp.runtime.server.install;

import dev.kcp.api.install.Installer;
import dev.kcp.api.install.Preview;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Replays the newest sessions one by one until its time is up, and adds up their bills. */
final class SavingsPreview {
    private static final Duration LIMIT = Duration.ofSeconds(15);

    private int sessions;
    private long tokens;
    private long cost;
    private long savedTokens;
    private long savedCost;
    private long earlierChanges;

    private SavingsPreview() {}

    /** Takes the transcripts with the newest first. */
    static Installer.Report of(List<Path> transcripts, Preview kcp) throws IOException {
        if (transcripts.isEmpty()) {
            return new Installer.Report(
                    List.of(
                            "There are no past sessions to replay. After your first, 'kcp stats' shows what kcp saved."),
                    List.of());
        }
        kcp.step("Replaying your newest sessions", LIMIT);
        var sum = new SavingsPreview();
        for (Path transcript : transcripts) {
            Optional<JsonValue> replay = kcp.run("replay", "--json", transcript.toString());
            if (replay.isEmpty()) {
                break;
            }
            sum.add(replay.get());
        }
        return new Installer.Report(
                sum.describe(transcripts.size()),
                List.of(new Installer.NextStep("kcp replay", "what kcp would have saved in all sessions, in detail")));
    }

    private void add(JsonValue replay) {
        JsonValue whole = replay.get("bill").get("without_kcp");
        JsonValue net = replay.get("bill").get("saved").get("net");
        sessions++;
        tokens += whole.get("tokens").number();
        cost += whole.get("cost").number();
        savedTokens += net.get("tokens").number();
        savedCost += net.get("cost").number();
        earlierChanges += replay.get("already_cut").number()
                + replay.get("already_folded").number();
    }

    private List<String> describe(int all) {
        if (sessions == 0) {
            return List.of("No session was replayed in " + LIMIT.toSeconds()
                    + " s, so what kcp would have saved is not known yet.");
        }
        String covered = sessions == all
                ? "your " + Text.count(all, "past session")
                : "the newest " + Text.number(sessions) + " of your " + Text.number(all) + " past sessions";
        if (tokens <= 0 || cost <= 0) {
            return List.of("In " + covered + ", no request has a size, so what kcp would have saved is not known.");
        }
        boolean sameVerb = (savedTokens < 0) == (savedCost < 0);
        return List.of(
                "In " + covered + ", kcp would have " + verb(savedTokens) + share(savedTokens, tokens)
                        + " the tokens sent" + (sameVerb ? " and " : ", but " + verb(savedCost))
                        + share(savedCost, cost) + " the cost.",
                "That is " + Text.number(Math.abs(savedTokens)) + " of " + Text.number(tokens)
                        + " tokens, by a replay without subagents"
                        + (earlierChanges == 0 ? "." : ", and beyond what 'kcp stats' counts there."));
    }

    private static String verb(long saved) {
        return saved < 0 ? "added " : "saved ";
    }

    private static String share(long saved, long whole) {
        return String.format(Locale.ROOT, "%.1f%% %s", 100.0 * Math.abs(saved) / whole, saved < 0 ? "to" : "of");
    }
}
