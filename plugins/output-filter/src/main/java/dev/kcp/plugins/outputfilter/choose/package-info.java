/** The general filter, for failures and the level {@code max}: it scores each line, and shows the best that fit a budget. */
package dev.kcp.plugins.outputfilter.choose;
