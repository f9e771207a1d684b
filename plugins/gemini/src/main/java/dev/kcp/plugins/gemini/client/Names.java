package dev.kcp.plugins.gemini.client;

/** The names by which kcp and the client know each other. */
public final class Names {
    /** The agent's name in kcp. It is stored with each session. */
    public static final String AGENT = "gemini";

    /** The client's name for people. */
    public static final String TITLE = "Gemini CLI";

    /** The name of kcp's MCP server and of its hooks in the client's settings. */
    public static final String KCP = "kcp";

    /** What the client puts before the name of each of kcp's tools. */
    public static final String KCP_PREFIX = "mcp_" + KCP + "_";

    /** The client's shell tool. */
    public static final String SHELL = "run_shell_command";

    private Names() {}
}
