/** Output for a person at a terminal: made harmless, coloured, and fitted to the width. */
package dev.kcp.runtime.server.terminal;
