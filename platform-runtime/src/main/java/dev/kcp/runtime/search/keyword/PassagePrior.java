package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.Role;
import dev.kcp.runtime.search.query.QueryIntent;

/** How likely a passage of a conversation is to be what a query is after, whatever its words. 1 is neutral. */
record PassagePrior(QueryIntent intent) {
    /** A message of fewer words mostly announces a step, or agrees. */
    private static final double MIN_WORDS = 30;

    /**
     * Where a passage stands.
     *
     * @param concludes whether it is part of the last answer of its exchange
     * @param opens whether it begins such an answer, and so is likely to sum it up
     * @param position where its exchange lies in the conversation, from 0 to 1
     */
    record Place(Role role, int words, boolean concludes, boolean opens, double position) {
        /** How {@code --explain} names it. */
        String what() {
            return switch (role) {
                case PROMPT -> "a prompt";
                case ANSWER -> concludes ? "a conclusion" : "a remark between steps";
                case COMMAND -> "a command";
                case REWOUND -> "rewound";
                default -> "a call or its output";
            };
        }
    }

    /** A query that is no question may be quoting a command or its output, if that has all of its several words. */
    double of(Place place, boolean hasAllWords) {
        boolean isQuoted = hasAllWords && !intent.isQuestion();
        double shortness = hasAllWords && place.role == Role.ANSWER ? 0 : Math.max(0, 1 - place.words / MIN_WORDS);
        double ofRole = switch (place.role) {
            case ANSWER -> (place.opens ? 1.2 : 1) * (1 - (place.concludes ? 0.4 : 0.8) * shortness);
            case PROMPT -> 0.7 * (1 - 0.7 * shortness);
            case COMMAND -> intent.asksForCommand() ? 1.45 : isQuoted ? 1 : 0.65;
            case REWOUND -> 0.5;
            default -> isQuoted ? 0.8 : 0.4;
        };
        return ofRole * (1 + (intent.asksForLatest() ? 0.18 : 0.05) * place.position);
    }
}
