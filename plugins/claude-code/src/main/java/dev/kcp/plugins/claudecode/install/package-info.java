/** Registers kcp with the client, as a plugin from a local marketplace, and takes it out again. */
package dev.kcp.plugins.claudecode.install;
