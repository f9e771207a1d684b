/** Decides when old results are folded, which ones, and what their stubs say. */
package dev.kcp.plugins.contextfold;
