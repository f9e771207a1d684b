package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import dev.kcp.testkit.StageContract;
import java.time.Duration;
import java.util.List;

class FoldStagesTest extends StageContract {
    @Override
    protected FakeContext start() {
        return new FakeContext().start(new ContextFoldPlugin());
    }

    @Override
    protected List<HookEvent> samples(Events events) {
        var state = new ContextState(50_000, 200_000, false, Duration.ofMinutes(5), true);
        return List.of(
                events.start("startup"),
                events.after(Events.bash("make"), Conversation.log(50), 0),
                events.after(Events.bash("make test"), Conversation.log(50), 1),
                new FoldCheck(events.session(), state),
                new Fold(events.session(), state, Fold.Trigger.KCP, List.of()),
                new Folded(events.session(), state, List.of()),
                new Rewind(events.session()),
                new SessionEnd(events.session()));
    }
}
