package dev.kcp.plugins.outputfilter;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreCompact;
import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.plugins.outputfilter.choose.GeneralFilter;
import dev.kcp.plugins.outputfilter.digest.JsonDigest;
import dev.kcp.plugins.outputfilter.digest.Listings;
import dev.kcp.plugins.outputfilter.digest.SearchResults;
import dev.kcp.plugins.outputfilter.digest.Tables;
import dev.kcp.plugins.outputfilter.fold.Diagnostics;
import dev.kcp.plugins.outputfilter.fold.Fold;
import dev.kcp.plugins.outputfilter.fold.Packages;
import dev.kcp.plugins.outputfilter.fold.TestRuns;
import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.policy.Level;
import dev.kcp.plugins.outputfilter.policy.Policy;
import dev.kcp.plugins.outputfilter.read.LargeReads;
import dev.kcp.plugins.outputfilter.read.Pages;
import dev.kcp.plugins.outputfilter.records.SuccessFilter;
import dev.kcp.plugins.outputfilter.repeat.ContextTracker;
import dev.kcp.plugins.outputfilter.repeat.Repeats;
import dev.kcp.plugins.outputfilter.text.LineCache;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The stages that shape output. Those that know a structure come first, and leave the general filter less to guess. */
record FilterStages(Policy policy, ContextTracker contexts, ReadBacks readBacks, KeptCommands kept, LineCache cache) {
    private static final int DIGESTS = 400;
    private static final int FOLDS = 450;
    private static final int GENERAL = 500;
    private static final int REPEATS = 600;

    /** A fold of a short output must save this much to be worth the closing line. */
    private static final int MIN_FOLDED = 2 * FilterInput.FOOTER;

    FilterStages(Policy policy, ContextTracker contexts, ReadBacks readBacks, KeptCommands kept) {
        this(policy, contexts, readBacks, kept, new LineCache());
    }

    List<Stage<ToolOutput>> shaping() {
        return List.of(
                stage("json", DIGESTS, JsonDigest::digest),
                stage("listings", DIGESTS, Listings::digest),
                stage("search-results", DIGESTS, SearchResults::digest),
                stage("tables", DIGESTS, Tables::digest),
                stage(
                        "diagnostics",
                        FOLDS,
                        input -> input.isAnswer() && !input.clientCuts()
                                ? Optional.empty()
                                : fold(input, new Diagnostics())),
                stage("packages", FOLDS, input -> fold(input, new Packages())),
                anySize(
                        "test-runs",
                        FOLDS,
                        input -> input.isShort() && input.failed() ? Optional.empty() : fold(input, new TestRuns())),
                stage(
                        "large-read",
                        GENERAL,
                        input -> LargeReads.cut(
                                input, contexts.question(input.output().session()))),
                stage("long-page", GENERAL, Pages::cut),
                stage("shorten", GENERAL, this::shorten),
                shaping("repeats", REPEATS, this::abridgeRepeat));
    }

    /** The stages that keep track of what each agent can see. */
    List<Stage<?>> watching() {
        return List.of(
                watch(SessionStart.class, event -> contexts.clear(event.session())),
                watch(PreCompact.class, event -> contexts.clear(event.session())),
                watch(Rewind.class, event -> contexts.clear(event.session())),
                // The report of a fold can be lost, so its offer is enough to stop references.
                watch(dev.kcp.api.hook.Fold.class, event -> contexts.forgetRuns(event.session())),
                watch(SessionEnd.class, event -> contexts.clear(event.session())),
                watch(UserPromptSubmit.class, event -> contexts.notePrompt(event.session(), event.prompt())),
                watch(PostToolUse.class, event -> contexts.noteEnd(event.session(), event.call(), event.result())),
                watch(
                        PostToolUseFailure.class,
                        event -> contexts.noteEnd(event.session(), event.call(), event.result())));
    }

    private Optional<String> shorten(FilterInput input) {
        return input.isAnswer() && !Terminal.isBinary(input.text())
                ? SuccessFilter.cut(input, () -> cache.of(input.output()))
                : GeneralFilter.shorten(input, () -> cache.of(input.output()));
    }

    private Outcome abridgeRepeat(ToolOutput output) {
        FilterInput input = policy.inputOf(output);
        return outcome(input, new Repeats(contexts).abridge(input));
    }

    private Optional<String> fold(FilterInput input, Fold fold) {
        ToolOutput output = input.output();
        if (!input.isProgramOutput() || (input.isAnswer() && input.isAbridged())) {
            return Optional.empty();
        }
        return fold.apply(cache.of(output))
                .map(rest -> {
                    String text = input.isAnswer()
                            ? SuccessFilter.withWholeLines(rest.render(), output.text())
                            : rest.render();
                    cache.put(output.withText(text), rest);
                    return text;
                })
                .filter(text -> text.length() < output.text().length()
                        && text.length() + MIN_FOLDED < output.original().length());
    }

    private Stage<ToolOutput> stage(String name, int order, Function<FilterInput, Optional<String>> work) {
        return anySize(name, order, input -> input.isShort() ? Optional.empty() : work.apply(input));
    }

    private Stage<ToolOutput> anySize(String name, int order, Function<FilterInput, Optional<String>> work) {
        return shaping(name, order, output -> {
            FilterInput input = policy.inputOf(output);
            // Where the client would drop the end of a failure, a cut still shows more than everything would.
            boolean whole = contexts.asksAgain(output.session(), output.call()) && !input.clientCuts();
            return input.level() == Level.OFF || whole ? Outcome.none() : outcome(input, work.apply(input));
        });
    }

    /** What other tools return, such as a subagent's report or a plan, is no output to judge. Nor is the client's preview of a success. */
    private static Stage<ToolOutput> shaping(String name, int order, Stage.Handler<ToolOutput> handler) {
        return new Stage<>(
                        name,
                        ToolOutput.class,
                        order,
                        output ->
                                output.isPartial() && output.exitCode() == 0 ? Outcome.none() : handler.handle(output))
                .onlyForKinds(
                        ToolCall.Kind.SHELL,
                        ToolCall.Kind.READ,
                        ToolCall.Kind.SEARCH,
                        ToolCall.Kind.FETCH,
                        ToolCall.Kind.MCP)
                .longerThan(Policy.MIN_CHARS);
    }

    /** Makes a stage that only watches. It is named like the stage that needs it, so that the config cannot switch off one without the other. */
    private static <E extends HookEvent> Stage<E> watch(Class<E> event, Consumer<E> watcher) {
        return new Stage<>("repeats", event, REPEATS, raised -> {
                    watcher.accept(raised);
                    return Outcome.none();
                })
                .alsoInReplay();
    }

    /** Replaces the output, unless read-backs keep it whole. It asks the database last, so that output which stays whole anyway costs no query. */
    private Outcome outcome(FilterInput input, Optional<String> shown) {
        return shown.filter(_ -> input.failed()
                        || !readBacks.staysWhole(
                                input.output().session(), input.output().call()))
                .filter(_ -> !kept.has(input.output().session(), input.output().call()))
                .map(Outcome::replace)
                .orElse(Outcome.none());
    }
}
