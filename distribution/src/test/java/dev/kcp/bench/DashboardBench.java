package dev.kcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.Databases;
import dev.kcp.harness.Http;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.io.IOException;
import java.net.URI;

/** Times the dashboard's first page of sessions, with its list of projects, in a large history and a small one in turn. */
record DashboardBench(int port, String headers) {
    private static final int SMALL = 100;
    private static final int LARGE = 10_000;
    private static final int SESSIONS_PER_PROJECT = 100;
    private static final int WARM_UP = 200;
    private static final int RUNS = 200;

    static void run() throws Exception {
        try (var small = new Sandbox();
                var large = new Sandbox()) {
            DashboardBench few = open(small, SMALL);
            DashboardBench many = open(large, LARGE);
            var ofFew = new Samples();
            var ofMany = new Samples();
            for (int n = -WARM_UP; n < RUNS; n++) {
                long fewTook = few.firstPage(SMALL);
                long manyTook = many.firstPage(LARGE);
                if (n >= 0) {
                    ofFew.add(fewTook);
                    ofMany.add(manyTook);
                }
            }
            Row.ratio(
                            "The dashboard's first page of 10,000 sessions",
                            ofMany.millis(0.5),
                            "that of 100",
                            ofFew.millis(0.5),
                            2)
                    .print();
        }
    }

    /** The page reads only the table of conversations, so one scanned session is copied there. */
    private static DashboardBench open(Sandbox sandbox, int sessions) throws Exception {
        sandbox.write("config.yaml", "embeddings:\n  enabled: false\n");
        new Transcript(sandbox, "first", sandbox.project)
                .prompt("Mend the basket. ".repeat(40))
                .answer("It is mended. ".repeat(40));
        sandbox.kcp("scan").ok();
        Databases.run(sandbox, "archive", """
                WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < %d)
                INSERT INTO transcript_index_conversations (key, session_id, agent_id, source, imported, project, started, ended,
                    parts, turns, title, first_prompt, last_prompt, last_answer)
                SELECT key || n, session_id || n, '', source, 0, project || (n / %d), started - n * 60000, ended - n * 60000,
                    parts, turns, title, first_prompt, last_prompt, last_answer
                FROM transcript_index_conversations, copies""".formatted(sessions, SESSIONS_PER_PROJECT));
        URI address = URI.create(sandbox.kcp("dashboard", "--json", "--no-browser")
                .json()
                .get("url")
                .asText());
        String ticket = address.getFragment().substring("ticket=".length());
        String key = Http.ask(address.getPort(), "POST /dashboard/key", bearer(ticket), "")
                .body();
        return new DashboardBench(address.getPort(), bearer(key));
    }

    private long firstPage(int sessions) throws IOException {
        long start = System.nanoTime();
        Http page = Http.ask(port, "GET /dashboard/data/sessions", headers, "");
        Http projects = Http.ask(port, "GET /dashboard/data/projects", headers, "");
        long took = System.nanoTime() - start;
        assertThat(page.json().get("total").asInt()).isEqualTo(sessions);
        assertThat(projects.json()).hasSizeGreaterThan(sessions / SESSIONS_PER_PROJECT);
        return took;
    }

    private static String bearer(String secret) {
        return "Host: localhost\r\nAuthorization: Bearer " + secret + "\r\n";
    }
}
