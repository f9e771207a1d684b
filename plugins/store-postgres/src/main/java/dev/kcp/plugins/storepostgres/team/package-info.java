/** Decides what is shared with a team, pushes it, and searches what teammates have pushed. */
package dev.kcp.plugins.storepostgres.team;
