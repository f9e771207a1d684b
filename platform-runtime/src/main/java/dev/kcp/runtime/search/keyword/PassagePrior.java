package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.Role;
import dev.kcp.runtime.search.query.QueryIntent;

/** How likely a passage of a conversation is to be what a query is after, whatever its words. 1 is neutral. */
record PassagePrior(QueryIntent intent) {
    /** A message of fewer words mostly announces a step, or agrees. */
    private static final double MIN_WORDS = 30;

    /** Holds for the passage and for its conversation's rank alike. */
    double ofRole(Role role) {
        return switch (role) {
            case OUTPUT -> 0.75;
            case COMMAND -> intent.asksForCommand() ? 1.2 : 0.85;
            case REWOUND -> 0.1;
            default -> 1;
        };
    }

    /**
     * Favours conclusions over remarks between steps, and what was said late.
     *
     * @param stepsAfter how many stretches of work follow it in its exchange
     * @param position where its exchange lies in the conversation, from 0 to 1
     */
    double ofPlace(Role role, int words, int stepsAfter, double position) {
        double prior = 1 + (intent.asksForLatest() ? 0.14 : 0.04) * position;
        if (role.isMessage()) {
            prior += role == Role.ANSWER ? 0.25 / (1 + stepsAfter) : -0.25;
            prior -= 0.25 * Math.max(0, 1 - words / MIN_WORDS);
        }
        return prior;
    }

    /** How {@code --explain} names both. */
    static String what(Role role, int stepsAfter) {
        return switch (role) {
            case PROMPT -> "a prompt";
            case ANSWER -> stepsAfter == 0 ? "a conclusion" : "a remark between steps";
            case COMMAND -> "a command";
            case REWOUND -> "rewound";
            default -> "a call or its output";
        };
    }
}
