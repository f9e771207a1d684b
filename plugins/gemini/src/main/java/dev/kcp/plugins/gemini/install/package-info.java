/** Registers kcp in the client's settings, and checks that nothing blocks it. */
package dev.kcp.plugins.gemini.install;
