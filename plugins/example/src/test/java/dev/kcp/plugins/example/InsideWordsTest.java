package dev.kcp.plugins.example;

import dev.kcp.api.tool.Reply;
import dev.kcp.testkit.FakeContext;
import dev.kcp.testkit.RetrieverContract;

class InsideWordsTest extends RetrieverContract {
    @Override
    protected FakeContext start() {
        return new FakeContext().start(new ExamplePlugin());
    }

    @Override
    protected String store(FakeContext kcp) {
        Reply reply = kcp.call("example_note", new NoteTool.Arguments("Restart the paymentgateway first"));
        return ((NoteTool.Saved) reply.data()).id();
    }

    @Override
    protected String question() {
        return "MentGate";
    }
}
